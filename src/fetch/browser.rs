//! Rendering with headless Chromium.
