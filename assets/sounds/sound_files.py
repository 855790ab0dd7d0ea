"""Sets a sound's level, and writes it as WAV or Ogg Vorbis."""

import struct
import subprocess
import wave
from pathlib import Path

from samples import RATE, Samples, Stereo, faded

# -3 dBFS for every file. How loud each one plays is the game's choice.
PEAK = 10 ** (-3 / 20)


def pcm(sound: Samples) -> bytes:
    gain = 32767 * PEAK / max(map(abs, sound))
    return struct.pack(f"<{len(sound)}h", *(round(sample * gain) for sample in sound))


def one_shot(sound: Samples) -> Samples:
    """Fades both ends, and takes the DC offset out of the middle alone, which leaves the ends at zero."""
    sound = faded(sound, 0.001, 0.02)
    arch = faded([1.0] * len(sound), len(sound) / RATE / 8, len(sound) / RATE * 7 / 8)
    offset = sum(sound) / sum(arch)
    return [sample - offset * weight for sample, weight in zip(sound, arch, strict=True)]


def write_wav(path: Path, sound: Samples) -> None:
    with wave.open(str(path), "wb") as file:
        file.setnchannels(1)
        file.setsampwidth(2)
        file.setframerate(RATE)
        file.writeframes(pcm(sound))


def write_ogg(path: Path, sound: Stereo, quality: int) -> None:
    interleaved = [sample for frame in zip(*sound, strict=True) for sample in frame]
    source = ["--raw", "--raw-bits=16", "--raw-chan=2", f"--raw-rate={RATE}", "--raw-endianness=0"]
    # The serial number is random unless given, and the file would change with every run.
    encoding = ["--serial=1", f"--quality={quality}", f"--output={path}"]
    subprocess.run(["oggenc", "--quiet", *source, *encoding, "-"], input=pcm(interleaved), check=True)
