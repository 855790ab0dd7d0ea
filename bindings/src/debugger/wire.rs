//! The messages of the Debug Adapter Protocol, over standard input and output or a loopback socket.

use crossbeam_channel::{Receiver, Sender};
use moonseed_base::Value;
use moonseed_diagnostics::terminal::{self, Stream};
use serde_json::{Value as Json, json};
use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, TcpListener, TcpStream},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

const MAX_MESSAGE_BYTES: usize = 4 << 20;
const MAX_HEADER_BYTES: u64 = 200;

#[derive(Default)]
enum Sink {
    #[default]
    Nobody,
    StandardOutput,
    Socket(TcpStream),
}

/// Sends to the client, from any thread. It counts its messages.
#[derive(Clone, Default)]
pub(super) struct Messenger(Arc<Mutex<(Sink, u64)>>);

impl Messenger {
    fn lock(&self) -> MutexGuard<'_, (Sink, u64)> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(&self, mut message: Json) {
        let (sink, count) = &mut *self.lock();
        *count += 1;
        message["seq"] = (*count).into();
        let text = message.to_string();
        let framed = format!("Content-Length: {}\r\n\r\n{text}", text.len());
        match sink {
            Sink::Nobody => {}
            Sink::StandardOutput => terminal::write_undiverted(Stream::Output, framed.as_bytes()),
            // The reader hears of a client that has gone.
            Sink::Socket(socket) => drop(socket.write_all(framed.as_bytes())),
        }
    }

    pub fn event(&self, event: &str, body: Json) {
        self.send(json!({ "type": "event", "event": event, "body": body }));
    }

    pub fn respond(&self, request: &Json, outcome: Result<Json, String>) {
        let mut response = json!({ "type": "response", "request_seq": request["seq"], "command": request["command"] });
        response["success"] = outcome.is_ok().into();
        match outcome {
            Ok(body) => response["body"] = body,
            Err(message) => response["message"] = message.into(),
        }
        if request["seq"].is_number() {
            self.send(response);
        }
    }
}

/// `None` at the end, and for all that is not this protocol, such as a web page's request to the port.
fn read_message(input: &mut impl BufRead) -> Option<Json> {
    let mut read_line = || {
        let mut line = String::new();
        input.take(MAX_HEADER_BYTES).read_line(&mut line).ok().filter(|&count| count > 0).map(|_| line)
    };
    let length: usize = read_line()?.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok()?;
    while !read_line()?.trim().is_empty() {}
    let mut body = vec![0; Some(length).filter(|&length| length <= MAX_MESSAGE_BYTES)?];
    input.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

/// A client that just goes away is taken to have disconnected.
fn pass_on(input: impl Read, requests: &Sender<Json>) {
    let mut input = BufReader::new(input);
    let messages = std::iter::from_fn(|| read_message(&mut input)).filter(|message| message["type"] == "request");
    let _ = messages.chain([json!({ "command": "disconnect" })]).try_for_each(|request| requests.send(request));
}

pub(super) fn over_standard_streams() -> (Messenger, Receiver<Json>) {
    let (messenger, (sender, requests)) = (Messenger::default(), crossbeam_channel::unbounded());
    messenger.lock().0 = Sink::StandardOutput;
    std::thread::spawn(move || pass_on(io::stdin(), &sender));
    (messenger, requests)
}

/// Serves one client after another. Returns the port too.
pub(super) fn listen(port: u16) -> io::Result<(Messenger, Receiver<Json>, u16)> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
    let (messenger, (sender, requests)) = (Messenger::default(), crossbeam_channel::unbounded());
    let (port, serving) = (listener.local_addr()?.port(), messenger.clone());
    std::thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let _ = socket.set_nodelay(true);
            serving.lock().0 = socket.try_clone().map_or(Sink::Nobody, Sink::Socket);
            pass_on(socket, &sender);
            serving.lock().0 = Sink::Nobody;
        }
    });
    Ok((messenger, requests, port))
}

pub(super) fn to_value(json: &Json) -> Value {
    match json {
        Json::Null => Value::Nil,
        Json::Bool(value) => Value::Bool(*value),
        Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Number),
        Json::String(text) => Value::String(text.clone()),
        Json::Array(items) => Value::List(items.iter().map(to_value).collect()),
        Json::Object(fields) => {
            Value::Table(fields.iter().map(|(name, item)| (name.clone(), to_value(item))).collect())
        }
    }
}

/// An empty table is a list, and a number is whole.
pub(super) fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(value) => (*value).into(),
        Value::Number(number) => (*number as i64).into(),
        Value::String(text) => text.as_str().into(),
        _ if let Some(items) = value.as_list() => items.iter().map(to_json).collect(),
        Value::Table(fields) => fields.iter().map(|(name, item)| (name.clone(), to_json(item))).collect(),
        _ => Json::Null,
    }
}
