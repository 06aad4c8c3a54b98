//! Finding a site's sources from its address.
