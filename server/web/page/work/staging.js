// Staging goes by what a request leaves open, and by the project: a .mat is put on what the project puts it on.
import {textureOf} from './values.js';

/** @import {Json} from '../service/api.js' */

export const STAGES_OF_A_MESH = ['object', 'backdrop', 'occluder'];

/**
 * The request with what staging chose for it spelled out, so that it looks the same from a camera of the user's, and
 * without the rest of the project.
 * @param {Json} request
 * @param {Json} report Its inspection.
 * @returns {Json}
 */
export function withStagingKept(request, {staging, scene, properties}) {
  const {mat, shader} = request.material ?? {};
  if (!(mat || shader) || request.staging || !staging) return request;
  if (!mat || request.mesh) return {...request, staging};
  if (STAGES_OF_A_MESH.includes(staging)) {
    const {mesh, wearing, rotation} = scene.objects[0];
    return {...request, staging, mesh, wearing, rotation, lights: request.lights ?? scene.lights};
  }
  const {file} = textureOf(properties.find((/** @type {Json} */ {name}) => name === '_MainTex')?.value ?? '');
  if (staging !== 'sprite' || !file.includes('.')) return {...request, staging};
  const values = {...request.material.properties, _MainTex: {file, ...request.material.properties?._MainTex}};
  return {...request, staging, material: {...request.material, properties: values}};
}
