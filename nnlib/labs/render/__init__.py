"""From a drawing function to pixels, drawing again only what has changed."""
