//! An e-mail's subject, time of receipt and attachments.

use jiff::Timestamp;
use mail_parser::{HeaderName, MessageParser, MimeHeaders};

use super::entry::Entry;

pub struct Mail {
    pub subject: String,
    /// From the top `Received` header, which the receiving server wrote. The sender sets `Date`.
    pub received: Option<Timestamp>,
    pub attachments: Vec<Entry>,
}

impl Mail {
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let message = MessageParser::default().parse(bytes)?;
        let top = message.headers().iter().find(|header| header.name == HeaderName::Received);
        let date = top.and_then(|header| header.value.as_received()?.date()).filter(|date| date.is_valid());
        // A source file sent inline counts as body text, so every part that has a name is taken.
        let attachments = message.parts.iter().filter_map(|part| {
            let name = part.attachment_name().or(part.is_message().then_some("forwarded.eml"))?;
            Some(Entry::from_bytes(name.rsplit(['/', '\\']).next()?.to_owned(), part.contents().to_vec()))
        });
        Some(Self {
            subject: message.subject().unwrap_or_default().to_owned(),
            received: date.and_then(|date| Timestamp::from_second(date.to_timestamp()).ok()),
            attachments: attachments.collect(),
        })
    }
}
