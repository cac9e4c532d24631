// Judging the picture between the panels, as tests/bevy/pixels.rs does on the desktop.

// What the panels take at the left, top, right and bottom of a wide window, and of a narrow one.
const WIDE = [50, 46, 290, 70];
const NARROW = [0, 46, 0, 118];

function stage({ width, height, data }) {
  const [left, top, right, bottom] = width > height ? WIDE : NARROW;
  const pixels = [];
  for (let y = top; y < height - bottom; y++) {
    for (let x = left; x < width - right; x++) pixels.push(data.subarray((y * width + x) * 4).subarray(0, 3));
  }
  return pixels;
}

/** The share of pixels for which `holds`. */
function share(picture, holds) {
  const pixels = stage(picture);
  return pixels.filter(holds).length / pixels.length;
}

/** The share of pixels that differ plainly. */
function difference(a, b) {
  const others = stage(b);
  return share(a, (pixel, at) => pixel.some((value, channel) => Math.abs(value - others[at][channel]) > 24));
}

/** Whether a good part of the picture is bright and warm, which it is not without its torches. */
function isTorchlit(picture) {
  return share(picture, ([r, , b]) => r > 130 && r - 20 > b) > 0.02;
}

/** The share of pixels in the red of a sealed boss room. */
function redness(picture) {
  return share(picture, ([r, g, b]) => r > 90 && r / 3 > g / 2 && Math.abs(g - b) < 25);
}

module.exports = { difference, isTorchlit, redness, share };
