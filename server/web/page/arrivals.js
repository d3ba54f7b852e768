// Decides what newly opened or dropped files are for.
import {inspect, isBundle} from './api.js';

/** @import {Json, View} from './api.js' */

const MODEL = /\.(obj|fbx|glb|gltf|vrm)$/i;
const PICTURE = /\.(png|jpe?g|tga|bmp|psd|hdr)$/i;

/**
 * The material that these files bring, if any.
 * @param {string[]} names
 * @param {View} view It holds the files already.
 * @param {boolean} wanting Whether the view's own material failed to load.
 * @returns {Promise<Json | undefined>}
 */
async function materialAmong(names, view, wanting) {
  const shader = names.find((name) => /\.shader$/i.test(name));
  let mat = names.find((name) => /\.mat$/i.test(name));
  if (names.some(isBundle)) {
    const {materials = [], shaders = []} = await inspect({request: {}, files: view.files});
    if (!materials.length && !shaders.length && !mat && !shader)
      throw new Error('This package holds no material or shader.');
    mat ??= materials[0];
    if (!mat) return {shader: shader ?? shaders[0]};
  }
  if (shader && wanting) mat ??= view.request.material?.mat;
  // Without .meta files, no GUID can lead from a material to its shader.
  const linked = [...view.files.keys()].some((name) => /\.meta$/i.test(name) || isBundle(name));
  if (mat) return linked || !shader ? {mat} : {mat, shader};
  return shader ? {shader} : undefined;
}

/**
 * The view once it has taken in these files.
 * @param {View} before
 * @param {File[]} arrived
 * @param {{wanting: boolean, mainTexture?: string}} state
 * @returns {Promise<View>}
 */
export async function viewWith(before, arrived, {wanting, mainTexture}) {
  const names = arrived.map(({name}) => name).sort();
  const files = new Map(before.files);
  for (const file of arrived) files.set(file.name, file);
  let request = structuredClone(before.request);

  const material = await materialAmong(names, {request, files}, wanting);
  if (material) request = MODEL.test(request.mesh) ? {material, mesh: request.mesh} : {material};
  const mesh = names.find((name) => MODEL.test(name));
  if (mesh) request = {...request, mesh, camera: undefined};

  const picture = names.find((name) => PICTURE.test(name));
  if (picture && !material && !mesh && !wanting) {
    if (mainTexture && !/\.hdr$/i.test(picture)) {
      request.material.properties = {...request.material.properties, [mainTexture]: {file: picture}};
    } else {
      request.background = picture;
    }
  }
  return {request, files};
}
