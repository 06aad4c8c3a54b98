//! Search Console and IndexNow, against stand-ins.
