async function decode(data, type, [height, width]) {
  if (data.byteLength === 4 * width * height) {
    return new ImageData(new Uint8ClampedArray(data.buffer, data.byteOffset, data.byteLength), width);
  }
  if (window.ImageDecoder) {
    const decoder = new ImageDecoder({ data, type }); // the quickest, but missing on plain http
    return (await decoder.decode().finally(() => decoder.close())).image;
  }
  const image = Object.assign(new Image(), { src: URL.createObjectURL(new Blob([data], { type })) });
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  return image;
}

// Returns a function that puts a numbered frame on the canvas. Frames often arrive in pairs, so the second
// waits for the screen's next refresh rather than cover the first before it is seen.
function makeScreen(canvas) {
  const pen = canvas.getContext("2d");
  let [newest, fresh, waiting] = [-1, false, null];
  function paint() {
    if (fresh || !waiting) return;
    const { image, sharp } = waiting;
    const [width, height] = [image.displayWidth ?? image.width, image.displayHeight ?? image.height];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen[image instanceof ImageData ? "putImageData" : "drawImage"](image, 0, 0);
    image.close?.();
    canvas.dataset.sharp = sharp;
    [fresh, waiting] = [true, null];
    requestAnimationFrame(() => setTimeout(() => ((fresh = false), paint())));
  }
  return async (number, data, { sharp = false, shape }) => {
    const image = await decode(data, sharp ? "image/png" : "image/jpeg", shape);
    if (number < newest) return image.close?.();
    waiting?.image.close?.();
    [newest, waiting] = [number, { image, sharp }];
    paint();
  };
}
