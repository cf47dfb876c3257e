// JupyterLite sends each message to the kernel through a pretend WebSocket, which first waits on a timer. After a key
// or a click a browser holds timers back until it has drawn, so every answer would come a screen frame late.
export function sendAtOnce({ prototype }) {
  const [send, wait] = [prototype.send, window.setTimeout];
  prototype.send = function (message) {
    window.setTimeout = (act, _, ...given) => queueMicrotask(() => act(...given));
    try {
      send.call(this, message);
    } finally {
      window.setTimeout = wait;
    }
  };
}
