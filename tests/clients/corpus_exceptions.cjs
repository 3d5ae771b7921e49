// The corpus models that are not held to all of the comparison, by file name without extension.

// These must be refused, with a message that matches.
const refused = {
  CesiumBalloonKTX2: /KTX2/,
  Compatibility_04: /needs glTF 2\.1/,
  Compatibility_05: /requires the extension/,
  Material_AlphaMask_03: /every frame came out empty/,
};

const glass = { from: ['shape', 'colour', 'overlap'], why: 'the tool draws no glass' };
const glossy = { from: ['colour'], why: 'three.js lacks specular-glossiness' };
const strokes = {
  from: ['shape', 'overlap'],
  why: 'three.js draws lines and points one sample wide, and a sprite needs a whole pixel',
};

// These must bake, and meet every threshold but the ones that are named.
const exempt = {
  GlassVaseFlowers: glass,
  Material_Mixed_00: glossy,
  Material_Mixed_02: glossy,
  MeshPrimitiveModes: strokes,
  Mesh_PrimitiveMode_00: strokes,
  Mesh_PrimitiveMode_01: strokes,
  Mesh_PrimitiveMode_02: strokes,
  Mesh_PrimitiveMode_03: strokes,
  Mesh_PrimitiveMode_07: strokes,
  Mesh_PrimitiveMode_08: strokes,
  Mesh_PrimitiveMode_09: strokes,
  Mesh_PrimitiveMode_10: strokes,
};

module.exports = { exempt, refused };
