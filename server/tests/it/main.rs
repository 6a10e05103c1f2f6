//! Tests of the built binary, each in a home of its own. One test binary, since each costs a link.

mod support;
