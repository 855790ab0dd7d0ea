//! The results of specs, for people, for JUnit readers and for lcov.

use crate::say;
use moonseed_bindings::{LineCounts, SpecResult, SpecStatus};

fn count(results: &[SpecResult], status: SpecStatus) -> usize {
    results.iter().filter(|result| result.status == status).count()
}

fn explanation(result: &SpecResult) -> String {
    format!("{}\n{}", result.message, result.trace).trim_end().to_owned()
}

pub fn print_file(file: &str, results: &[SpecResult]) {
    if !results.is_empty() {
        let verdict = if count(results, SpecStatus::Failed) == 0 { "ok  " } else { "FAIL" };
        say(format!("{verdict} {file} ({} of {})", count(results, SpecStatus::Passed), results.len()));
    }
    for result in results {
        match result.status {
            SpecStatus::Passed => {}
            SpecStatus::Pending => say(format!("  pending: {}", result.name)),
            SpecStatus::Failed => {
                say(format!("\n  failed: {}\n    {}\n", result.name, explanation(result).replace('\n', "\n    ")))
            }
        }
    }
}

/// XML cannot hold most control characters at all, so those are spelt as Lua would.
fn escape(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '<' | '>' | '"' | '\n' | '\r' | '\t' => format!("&#{};", letter as u32),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => format!("\\{}", letter as u32),
        _ => letter.to_string(),
    };
    text.chars().map(escape).collect()
}

fn totals(results: &[SpecResult]) -> String {
    let (failures, skipped) = (count(results, SpecStatus::Failed), count(results, SpecStatus::Pending));
    let seconds = results.iter().fold(0.0, |sum, result| sum + result.seconds);
    format!(r#"tests="{}" failures="{failures}" errors="0" skipped="{skipped}" time="{seconds:.4}""#, results.len())
}

pub fn junit(files: &[(&str, Vec<SpecResult>)]) -> String {
    let all: Vec<SpecResult> = files.iter().flat_map(|(_, results)| results.clone()).collect();
    let mut xml = format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {}>\n", totals(&all));
    for (file, results) in files {
        let file = escape(file);
        xml += &format!("  <testsuite name=\"{file}\" {}>\n", totals(results));
        for result in results {
            let body = match result.status {
                SpecStatus::Passed => String::new(),
                SpecStatus::Pending => "<skipped/>".into(),
                SpecStatus::Failed => {
                    let headline = escape(result.message.lines().next().unwrap_or_default());
                    format!("<failure message=\"{headline}\">{}</failure>", escape(&explanation(result)))
                }
            };
            let (name, line, seconds) = (escape(&result.name), result.line, result.seconds);
            xml += &format!(
                r#"    <testcase name="{name}" classname="{file}" file="{file}" line="{line}" time="{seconds:.4}">"#
            );
            xml += &format!("{body}</testcase>\n");
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}

pub fn lcov(counts: &LineCounts) -> String {
    let mut text = String::new();
    for (path, lines) in counts {
        text += &format!("TN:\nSF:{path}\n");
        text.extend(lines.iter().map(|(line, hits)| format!("DA:{line},{hits}\n")));
        text +=
            &format!("LF:{}\nLH:{}\nend_of_record\n", lines.len(), lines.values().filter(|&&hits| hits > 0).count());
    }
    text
}

pub fn coverage_summary(counts: &LineCounts) -> String {
    let hits = || counts.values().flat_map(|lines| lines.values());
    format!("{} of {} lines ran", hits().filter(|&&hits| hits > 0).count(), hits().count())
}
