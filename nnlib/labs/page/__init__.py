"""The part of a lab that runs in the browser, and the widget that carries it there."""
