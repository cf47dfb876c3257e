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

// It also holds each message until the last has been answered, so Python would sit idle while the page shows a frame.
// A lab's request needs no such answer, and the worker takes its messages in order.
export function queueFrames({ prototype }) {
  const post = prototype.postMessage;
  prototype.postMessage = function (call, ...rest) {
    post.call(this, call, ...rest);
    if (call.path?.[0] === "commMsg" && call.argumentList[0].value.content.data.content?.density) {
      this.dispatchEvent(new MessageEvent("message", { data: { id: call.id, type: "RAW" } }));
    }
  };
}
