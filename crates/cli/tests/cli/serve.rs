//! The workbench's server, over its socket. `cargo xtask browser` tests its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::{FATA_MORGANA, command, run};

struct Server {
    child: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Server {
    fn start() -> Self {
        let mut child = command(&["serve", "--port", "0", "--no-open"]).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let host = line.split_once("http://").unwrap().1.trim_end_matches('/').to_owned();
        assert!(host.starts_with("127.0.0.1:"));
        Self { child, host }
    }

    /// The status, and the connection at the start of the body. HTTP/1.0 has no chunks to undo.
    fn send(&self, target: &str, headers: &str, body: &str) -> (u16, BufReader<TcpStream>) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{target} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n", body.len());
        // A refusal may close the connection before all is written.
        _ = stream.write_all((head + body).as_bytes());
        let mut reader = BufReader::new(stream);
        let head: Vec<String> =
            (&mut reader).lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        (head[0][9..12].parse().unwrap(), reader)
    }

    fn open(&self, route: &str, address: &str, ask: Value) -> (u16, BufReader<TcpStream>) {
        let headers = format!("Host: {}\r\nContent-Type: application/json\r\n", self.host);
        self.send(
            &format!("POST /api/{route}"),
            &headers,
            &json!({"address": address, "ask": ask}).to_string(),
        )
    }

    fn ask(&self, route: &str, address: &str, ask: Value) -> (u16, Value) {
        let (status, reader) = self.open(route, address, ask);
        (status, serde_json::Deserializer::from_reader(reader).into_iter().next().unwrap().unwrap())
    }

    fn paste(&self, address: &str, text: &str) -> (u16, Value) {
        self.ask("edit", address, json!({"kind": "paste", "text": text, "number": ""}))
    }

    fn address_of(&self, text: &str) -> String {
        self.paste("", text).1["address"].as_str().unwrap().to_owned()
    }
}

fn events(reader: BufReader<TcpStream>) -> impl Iterator<Item = Value> {
    reader.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start();
    let (host, port) = (&server.host, server.host.split_once(':').unwrap().1);
    for (headers, status) in [
        (format!("Host: {host}\r\n"), 200),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n"), 200),
        (String::new(), 403),
        (format!("Host: rebound.example:{port}\r\n"), 403),
        (format!("Host: 127.0.0.1.example:{port}\r\n"), 403),
        ("Host: 127.0.0.1\r\n".to_owned(), 403),
        (format!("Host: {host}\r\nOrigin: http://other.example\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1\r\n"), 403),
        (format!("Host: {host}\r\nOrigin: null\r\n"), 403),
    ] {
        for target in ["GET /", "POST /api/start"] {
            assert_eq!(server.send(target, &headers, "").0, status, "{target} with {headers}");
        }
    }
}

#[test]
fn a_large_or_malformed_request_is_refused() {
    let server = Server::start();
    let (status, answer) = server.paste("", &" ".repeat(1 << 20));
    assert_eq!(
        (status, answer["message"].as_str().unwrap()),
        (413, "this is over the workbench's limit of 1 MiB")
    );
    assert_eq!(server.ask("edit", "", json!({"kind": "unknown"})).0, 422);
    // A form on another site can post this type with no preflight.
    let headers = format!("Host: {}\r\nContent-Type: text/plain\r\n", server.host);
    assert_eq!(server.send("POST /api/verdict", &headers, r#"{"address": "", "ask": null}"#).0, 415);
}

#[test]
fn two_searches_run_at_once_and_each_ends_with_its_page() {
    let server = Server::start();
    let address = server.address_of(FATA_MORGANA);
    let endless = || server.open("search", &address, json!({"all": true, "time_limit": 9999, "threads": 1}));
    let (first, second) = (endless(), endless());
    assert_eq!([first.0, second.0, endless().0], [200, 200, 429]);
    drop(first);
    assert!((0..30).any(|_| endless().0 == 200));

    let mut events = events(second.1);
    let id = events.next().unwrap()["started"]["id"].clone();
    assert!(events.any(|event| event["found"]["size"].is_u64()));
    server.ask("stop", "", id);
    assert!(events.last().unwrap()["done"]["summary"].as_str().unwrap().contains("cut short"));
}

#[test]
fn a_paste_may_hold_a_position_a_logic_or_both() {
    let server = Server::start();
    let block = "11 Truths = {136C258 5N46}\n14 Links = {1r159 3r259 6r158 4n2 6n8 136b5}";
    let (position, both) =
        (server.address_of(FATA_MORGANA), server.address_of(&format!("{FATA_MORGANA}\n{block}")));
    assert_eq!(both, position.replace("&p=", "&t=136C258+5N46&l=1r159+3r259+6r158+4n2+6n8+136b5&p="));
    assert_eq!(server.paste(&position, block).1["address"], both);
    assert_eq!(server.address_of(&format!("[url=http://127.0.0.1:1/#{both}]see[/url]")), both);
    assert_eq!(server.address_of(&format!("http://video.example/#v=12\n{FATA_MORGANA}")), position);
    let titled =
        server.paste(&position, &format!(r#"Logic(title: "{}", truths: "5N4")"#, "é".repeat(300_000)));
    assert_eq!(titled.1["title"], "é".repeat(200));
    // The position on show must not stand in for a broken one.
    let (_, clashing) = server.paste(&position, &format!("33{}\n{block}", &FATA_MORGANA[2..]));
    assert!(clashing["notes"][0].as_str().unwrap().starts_with("Only the grid was read"), "{clashing}");
    assert!(clashing["clashes"][0] == 0 && !clashing["address"].as_str().unwrap().contains("&t="));
    for text in [format!("{FATA_MORGANA}\n2 Truths = {{5X4}}"), "hello".into()] {
        let (status, answer) = server.paste(&position, &text);
        assert_eq!((status, answer["field"].as_str()), (422, Some("text")), "{text}");
    }
}

#[test]
fn a_pasted_step_in_unknown_wording_gets_the_logic_that_is_found_for_it() {
    let server = Server::start();
    let position = server.address_of(truthlink::example("xy-wing").unwrap().ron());
    let step = "Death Blossom: [r5c2], -1- r5c5 {13}, -2- r8c2 {23} => r8c5<>3";
    let cleared = format!("v=1&p={}", position.split_once("&p=").unwrap().1);
    let (status, answer) = server.paste(&cleared, step);
    assert_eq!(status, 200, "{answer}");
    assert!(answer["address"].as_str().unwrap().contains("&t=5N25+8N2"), "{}", answer["address"]);
}

#[test]
fn the_page_is_served_and_a_port_in_use_is_named() {
    let server = Server::start();
    let mut page = String::new();
    server.send("GET /", &format!("Host: {}\r\n", server.host), "").1.read_to_string(&mut page).unwrap();
    assert!(page.contains("<title>Sudoku – truthlink</title>"));
    let port = server.host.split_once(':').unwrap().1;
    assert!(
        run(&["serve", "--port", port, "--no-open"])
            .message(2)
            .contains(&format!("cannot listen on port {port}"))
    );
}
