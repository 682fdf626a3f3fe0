//! An e-mail's headers and attachments, and the messages in a mailbox.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::Range;
use std::sync::{Arc, Mutex};

use mail_parser::{HeaderName, MessageParser, MimeHeaders};

use super::archive::Scale;
use super::entry::{Content, Entry};

const SEPARATOR: &[u8] = b"From ";
const MAX_LINE_BYTES: u64 = 1 << 16;

/// One message.
pub struct Mail {
    /// Decoded.
    pub subject: String,
    /// The address in `From`, in lower case.
    pub sender: Option<String>,
    /// The top `Received` header, which the receiving server wrote. The sender sets `Date`.
    pub received: Option<String>,
    /// Every part that has a name.
    pub attachments: Vec<Entry>,
}

impl Mail {
    /// Reads a message. Nothing if it has no header at all.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let message = MessageParser::default().parse(bytes)?;
        let top = message
            .headers()
            .iter()
            .find(|header| header.name == HeaderName::Received);
        let received = top
            .and_then(|header| bytes.get(header.offset_start as usize..header.offset_end as usize));
        // A source file sent inline counts as body text, so every part that has a name is taken.
        let attachments = message.parts.iter().filter_map(|part| {
            let name = part
                .attachment_name()
                .or(part.is_message().then_some("forwarded.eml"))?;
            Some(Entry::from_bytes(
                name.rsplit(['/', '\\']).next()?.to_owned(),
                part.contents(),
            ))
        });
        Some(Self {
            subject: message.subject().unwrap_or_default().to_owned(),
            sender: message
                .from()
                .and_then(|from| from.first()?.address())
                .map(str::to_lowercase),
            received: received.map(|header| String::from_utf8_lossy(header).into_owned()),
            attachments: attachments.collect(),
        })
    }
}

impl Entry {
    /// The messages in this entry. There are none unless it is a mailbox.
    pub fn messages(&self) -> io::Result<Vec<Self>> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        let head = self.head(64)?;
        let from_first_line = head
            .strip_prefix(BYTE_ORDER_MARK)
            .unwrap_or(&head)
            .trim_ascii_start();
        if !from_first_line.starts_with(SEPARATOR) {
            return Ok(Vec::new());
        }
        let mut stream = self.seekable(Scale::Class)?;
        let start = stream.seek(io::SeekFrom::Start(
            (head.len() - from_first_line.len()) as u64,
        ))?;
        let spans = message_spans(BufReader::new(&mut stream), start)?;
        let shared = Arc::new(Mutex::new(stream));
        let message = |(index, span)| Self {
            path: format!("{}, message {}", self.path, index + 1),
            content: Content::Span(Arc::clone(&shared), span),
        };
        Ok(spans.into_iter().enumerate().map(message).collect())
    }
}

/// A message begins with a header that follows a separator line.
fn message_spans(mut mailbox: impl BufRead, start: u64) -> io::Result<Vec<Range<u64>>> {
    let mut spans: Vec<Range<u64>> = Vec::new();
    let mut line = Vec::new();
    let mut offset = start;
    let mut separator_at = None;
    while (&mut mailbox)
        .take(MAX_LINE_BYTES)
        .read_until(b'\n', &mut line)?
        > 0
    {
        if let Some(end) = separator_at.filter(|_| is_header(&line)) {
            if let Some(previous) = spans.last_mut() {
                previous.end = end;
            }
            spans.push(offset..offset);
        }
        separator_at = is_separator(&line).then_some(offset);
        offset += line.len() as u64;
        line.clear();
    }
    if let Some(last) = spans.last_mut() {
        last.end = offset;
    }
    Ok(spans)
}

/// It is bare, as Thunderbird may write it, or has a time of day. A sentence can begin with "From"
/// too.
fn is_separator(line: &[u8]) -> bool {
    let Some(rest) = line.strip_prefix(SEPARATOR) else {
        return false;
    };
    let has_time = rest
        .windows(3)
        .any(|at| at[0].is_ascii_digit() && at[1] == b':' && at[2].is_ascii_digit());
    has_time || matches!(rest.trim_ascii(), b"" | b"-")
}

fn is_header(line: &[u8]) -> bool {
    let name_length = line
        .iter()
        .take_while(|&&byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte))
        .count();
    name_length > 0 && line[0].is_ascii_alphabetic() && line.get(name_length) == Some(&b':')
}
