//! What an article's page says about itself.
