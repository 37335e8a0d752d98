//! What the first byte of a packet of the protocol tells.

/// Of its authentication.
const TAG_BYTES: usize = 16;
/// A request to connect has a token of so many bytes.
const TOKEN_BYTES: usize = 1024;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum PacketKind {
    Request,
    /// To a challenge.
    Response,
    KeepAlive,
    Other,
}

impl PacketKind {
    /// `None` for one that the protocol must not see: it panics at a sequence number that is too long, before it has
    /// checked who sent it.
    pub fn of(packet: &[u8]) -> Option<Self> {
        let kind = packet.first()? & 0xF;
        let sequence_bytes = usize::from(packet[0] >> 4);
        let (kind, longest) = match kind {
            0 => return (packet.len() > TOKEN_BYTES).then_some(Self::Request),
            1 | 2 => (Self::Other, 8),
            3 => (Self::Response, 8),
            4 => (Self::KeepAlive, 6),
            _ => (Self::Other, 6),
        };
        (sequence_bytes <= longest && packet.len() > sequence_bytes + TAG_BYTES).then_some(kind)
    }
}
