//! Contact with moving bodies, mesh floors and tight places.
