//! A DNS server on loopback.

use std::net::{IpAddr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex};

use hickory_resolver::proto::op::{Message, OpCode, ResponseCode};
use hickory_resolver::proto::rr::rdata::{NS, PTR};
use hickory_resolver::proto::rr::{Name, RData, Record};

pub struct DnsServer {
    pub address: SocketAddr,
    zone: Arc<Mutex<Zone>>,
}

#[derive(Default)]
struct Zone {
    records: Vec<Record>,
    mood: Mood,
    queries: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mood {
    #[default]
    Answering,
    Failing,
    Silent,
    /// As a server that does not recurse: it names others to ask.
    Referring,
}

impl DnsServer {
    pub fn start() -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        let server = Self { address: socket.local_addr().unwrap(), zone: Arc::default() };
        let zone = server.zone.clone();
        std::thread::spawn(move || {
            let mut packet = [0; 1500];
            while let Ok((length, client)) = socket.recv_from(&mut packet) {
                if let Some(answer) = zone.lock().unwrap().answer(&Message::from_vec(&packet[..length]).unwrap()) {
                    socket.send_to(&answer.to_vec().unwrap(), client).unwrap();
                }
            }
        });
        server
    }

    /// `address` resolves back to `name`, and `name` to `forward`.
    pub fn add(&self, address: &str, name: &str, forward: &str) {
        let name = Name::from_ascii(format!("{name}.")).unwrap();
        let [address, forward] = [address, forward].map(|text| text.parse::<IpAddr>().unwrap());
        let back = Record::from_rdata(address.into(), 60, RData::PTR(PTR(name.clone())));
        self.zone.lock().unwrap().records.extend([back, Record::from_rdata(name, 60, forward.into())]);
    }

    pub fn be(&self, mood: Mood) {
        self.zone.lock().unwrap().mood = mood;
    }

    pub fn queries(&self) -> usize {
        self.zone.lock().unwrap().queries
    }
}

impl Zone {
    fn answer(&mut self, request: &Message) -> Option<Message> {
        self.queries += 1;
        let query = &request.queries[0];
        let mut answer = Message::response(request.metadata.id, OpCode::Query);
        answer.add_query(query.clone());
        let found = self
            .records
            .iter()
            .filter(|record| record.name == *query.name() && record.record_type() == query.query_type());
        match self.mood {
            Mood::Silent => return None,
            Mood::Referring => {
                let server = RData::NS(NS(Name::from_ascii("ns.example.").unwrap()));
                answer.authorities.push(Record::from_rdata(Name::root(), 60, server));
            }
            Mood::Failing => answer.metadata.response_code = ResponseCode::ServFail,
            Mood::Answering if found.clone().count() == 0 => answer.metadata.response_code = ResponseCode::NXDomain,
            Mood::Answering => answer.answers.extend(found.cloned()),
        }
        Some(answer)
    }
}
