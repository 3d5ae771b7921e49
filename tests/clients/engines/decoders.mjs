// Chromium's own decoders, on the animated pictures.
import { assertSame, cellOf, drawLoose, newContext } from './pictures.mjs';

export async function checkAnimations(bake, { extension, type, toleranceMs }) {
  for (const { name, stem, loop, frames } of bake.strips) {
    const url = `${stem.split('/').map(encodeURIComponent).join('/')}.${extension}`;
    const decoder = new ImageDecoder({ type, data: await (await fetch(url)).arrayBuffer() });
    await decoder.tracks.ready;
    await decoder.completed;
    let driftMs = 0;
    for (const [frameIndex, { files, duration }] of frames.entries()) {
      const { image } = await decoder.decode({ frameIndex });
      assertSame(image, await drawLoose(bake, files, cellOf(bake)), `${name} ${frameIndex}`);
      driftMs += Math.round(image.duration / 1000) - duration;
      if (Math.abs(driftMs) > toleranceMs) throw new Error(`${name} drifts by ${driftMs} ms`);
      image.close();
    }
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack;
    if (frameCount !== frames.length || repetitionCount !== (loop ? Infinity : 0)) {
      throw new Error(`${name} has ${frameCount} frames and repeats ${repetitionCount} times`);
    }
  }
}

// `celsByFrame` holds each frame's visible cels, from the bottom.
export async function checkCels(bake, celsByFrame) {
  for (const [i, { files }] of bake.strips.flatMap(({ frames }) => frames).entries()) {
    const context = newContext(bake.cell.w, bake.cell.h);
    for (const { x, y, w, base64 } of celsByFrame[i]) {
      const bytes = Uint8ClampedArray.from(atob(base64), (letter) => letter.charCodeAt(0));
      context.drawImage(await createImageBitmap(new ImageData(bytes, w)), x, y);
    }
    assertSame(context.canvas, await drawLoose(bake, files, cellOf(bake)), `frame ${i}`);
  }
}
