//! What a page says about its site: its name, its menus and its feeds.
