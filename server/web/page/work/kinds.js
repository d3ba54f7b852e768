// What a file is, going by its name.

/** The kinds that make a picture, in the order that the grid shows them. */
const SUBJECTS = {
  material: /\.mat$/i,
  shader: /\.shader$/i,
  graph: /\.shadergraph$/i,
  prefab: /\.prefab$/i,
  model: /\.(obj|fbx|glb|gltf|vrm)$/i,
  scene: /\.unity$/i,
};

const KINDS = Object.entries({
  ...SUBJECTS,
  bundle: /\.(zip|unitypackage)$/i,
  picture: /\.(png|jpe?g|tga|bmp|psd|gif|tiff?|hdr|exr|dds|webp|psb|cubemap)$/i,
  include: /\.(cginc|hlsl|hlslinc|cg|glslinc|inc|h)$/i,
  clip: /\.(anim|vrma)$/i,
  support:
    /\.(meta|asset|shadersubgraph|(override)?controller|lighting|rendertexture|mesh|mtl|bin|json)$|ProjectVersion\.txt$/i,
});

export const SUBJECT_KINDS = Object.keys(SUBJECTS);

/**
 * @param {string} name
 * @returns {string} Empty for a file that is of no use.
 */
export const kindOf = (name) => KINDS.find(([, pattern]) => pattern.test(name))?.[0] ?? '';

/**
 * @param {string} name
 * @param {...string} kinds
 */
export const isA = (name, ...kinds) => kinds.includes(kindOf(name));

/** @param {string} name */
export const isSubject = (name) => isA(name, ...SUBJECT_KINDS);

/** @param {string} name */
export const baseName = (name) => name.slice(name.lastIndexOf('/') + 1);

/** @param {string} name */
export const stemOf = (name) => baseName(name).replace(/\.[^.]*$/, '');

/**
 * The names that make a picture, by kind and then by name.
 * @param {Iterable<string>} names
 */
export function subjectsAmong(names) {
  const sorted = [...new Set(names)].sort(new Intl.Collator('en', {numeric: true}).compare);
  return Object.values(SUBJECTS).flatMap((pattern) => sorted.filter((name) => pattern.test(name)));
}
