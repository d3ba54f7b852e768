// Files for the tests to open. Each draws one flat colour, so a pixel tells which is showing.
import {execFileSync} from 'node:child_process';
import {mkdirSync, mkdtempSync, readFileSync, writeFileSync} from 'node:fs';
import {dirname, join} from 'node:path';
import {PNG} from 'pngjs';
import {scratch} from './harness.js';

export const [WHITE, BLACK, RED, GREEN, BLUE, YELLOW] = [
  [255, 255, 255],
  [0, 0, 0],
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];
export const HALF = 188; // Half of white's light, in sRGB.
export const GREY = [HALF, HALF, HALF];

export const data = (name) => readFileSync(new URL(`../data/web/${name}`, import.meta.url), 'utf8');
export const SWATCH = data('swatch.shader');

/** A shader whose fragment function is `body`. `uniforms` may also include files. */
export const shader = (name, body, {properties = '', uniforms = '', state = ''} = {}) => `Shader "${name}" {
    Properties { ${properties} }
    SubShader {
        ${state}
        Pass {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            ${uniforms}
            float4 vert(float4 position : POSITION) : SV_POSITION { return UnityObjectToClipPos(position); }
            float4 frag() : SV_Target { ${body} }
            ENDCG
        }
    }
}
`;

export const TINTED = shader('Test/Tinted', 'return _Color * _Level;', {
  properties: '_Color ("Tint", Color) = (1, 1, 1, 1) _Level ("Level", Range(0, 1)) = 1',
  uniforms: 'float4 _Color; float _Level;',
});

/** The sum of two textures. */
export const TWO_TEXTURES = shader('Test/Two', 'return tex2D(_MainTex, 0.5) + tex2D(_Second, 0.5);', {
  properties: '_MainTex ("First", 2D) = "black" {} _Second ("Second", 2D) = "black" {}',
  uniforms: 'sampler2D _MainTex, _Second;',
});

export const guid = (digit) => digit.repeat(32);
export const meta = (digit) => `fileFormatVersion: 2\nguid: ${guid(digit)}\n`;

/** A material of the shader whose GUID is that digit repeated. `textures` maps properties to such digits. */
export function material(shaderDigit, color = WHITE, textures = {}) {
  const [r, g, b] = color.map((byte) => byte / 255);
  const slots = Object.entries(textures).map(
    ([name, digit]) => `
    - ${name}:
        m_Texture: {fileID: 2800000, guid: ${guid(digit)}, type: 3}
        m_Scale: {x: 1, y: 1}
        m_Offset: {x: 0, y: 0}`,
  );
  return `%YAML 1.1
%TAG !u! tag:unity3d.com,2011:
--- !u!21 &2100000
Material:
  m_Name: sample
  m_Shader: {fileID: 4800000, guid: ${guid(shaderDigit)}, type: 3}
  m_ShaderKeywords:
  m_SavedProperties:
    m_TexEnvs:${slots.join('') || ' []'}
    m_Floats: []
    m_Colors:
    - _Color: {r: ${r}, g: ${g}, b: ${b}, a: 1}
`;
}

/** A square that faces both ways. */
export const SQUARE_OBJ = 'v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0.5 0.5\nf 1/1 2/1 3/1 4/1\nf 4/1 3/1 2/1 1/1\n';

export const PROJECT = {
  'Assets/Tinted.shader': TINTED,
  'Assets/Tinted.shader.meta': meta('a'),
  'Assets/Blue.mat': material('a', BLUE),
  'Assets/Blue.mat.meta': meta('b'),
  'Assets/Green.mat': material('a', GREEN),
  'Assets/Green.mat.meta': meta('c'),
};

/** A game object at the origin, as a prefab or a scene has it. `components` maps class ids to their text. */
function gameObject(id, name, components, tag = 'Untagged') {
  const transform = `Transform:
  m_LocalRotation: {x: 0, y: 0, z: 0, w: 1}
  m_LocalPosition: {x: 0, y: 0, z: 0}
  m_LocalScale: {x: 1, y: 1, z: 1}
  m_Father: {fileID: 0}`;
  const parts = Object.entries({4: transform, ...components});
  return `--- !u!1 &${id}
GameObject:
  m_Name: ${name}
  m_TagString: ${tag}
  m_IsActive: 1
  m_Component:
${parts.map(([kind]) => `  - component: {fileID: ${id}${kind}}\n`).join('')}${parts
    .map(([kind, text]) => `--- !u!${kind} &${id}${kind}\n${text}\n  m_Enabled: 1\n  m_GameObject: {fileID: ${id}}\n`)
    .join('')}`;
}

const UNITY_HEAD = '%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n';

/** A cube that wears the material whose GUID is that digit repeated. */
export const prefab = (digit) =>
  UNITY_HEAD +
  gameObject(1, 'Cube', {
    33: 'MeshFilter:\n  m_Mesh: {fileID: 10202, guid: 0000000000000000e000000000000000, type: 0}',
    23: `MeshRenderer:\n  m_Materials:\n  - {fileID: 2100000, guid: ${guid(digit)}, type: 2}`,
  });

/** One particle in Unity's sprite material, which is red for the first half of each second and then green. */
export const BLINKER =
  UNITY_HEAD +
  gameObject(1, 'Blinker', {
    198: `ParticleSystem:
  lengthInSec: 1
  InitialModule: {startLifetime: 1, startSpeed: 0}
  EmissionModule: {enabled: 1, m_Bursts: [{minCount: 1}]}
  ColorModule:
    enabled: 1
    gradient:
      minMaxState: 1
      maxGradient:
        key0: {r: 1, g: 0, b: 0, a: 1}
        key1: {r: 0, g: 1, b: 0, a: 1}
        ctime0: 32768
        ctime1: 65535
        m_Mode: 1`,
    199: 'ParticleSystemRenderer:\n  m_Materials:\n  - {fileID: 10754, guid: 0000000000000000f000000000000000, type: 0}',
  });

const camera = (color) => ({20: `Camera:\n  m_ClearFlags: 2\n  m_BackGroundColor: {${color}, a: 1}`});

/** Its main camera sees only red, and the one named Side only yellow. */
export const SCENE =
  UNITY_HEAD +
  gameObject(1, 'Front', camera('r: 1, g: 0, b: 0'), 'MainCamera') +
  gameObject(2, 'Side', camera('r: 1, g: 1, b: 0'));

/** A glTF triangle over the middle of the picture, which its clip Away takes far off after a second. */
export function movingGltf() {
  const numbers = new Float32Array([-1, -1, 0, 1, -1, 0, 0, 1, 0, 0, 1, 100, 0, 0, 0, 9, 0, 0, 9, 0, 0]);
  const accessor = (start, count, type, bounds) => ({
    bufferView: 0,
    byteOffset: 4 * start,
    componentType: 5126,
    count,
    type,
    ...bounds,
  });
  return JSON.stringify({
    asset: {version: '2.0'},
    scenes: [{nodes: [0]}],
    nodes: [{name: 'Triangle', mesh: 0}],
    meshes: [{primitives: [{attributes: {POSITION: 0}}]}],
    animations: [
      {
        name: 'Away',
        samplers: [{input: 1, output: 2, interpolation: 'STEP'}],
        channels: [{sampler: 0, target: {node: 0, path: 'translation'}}],
      },
    ],
    accessors: [
      accessor(0, 3, 'VEC3', {min: [-1, -1, 0], max: [1, 1, 0]}),
      accessor(9, 3, 'SCALAR', {min: [0], max: [100]}),
      accessor(12, 3, 'VEC3'),
    ],
    bufferViews: [{buffer: 0, byteLength: numbers.byteLength}],
    buffers: [
      {
        byteLength: numbers.byteLength,
        uri: `data:application/octet-stream;base64,${Buffer.from(numbers.buffer).toString('base64')}`,
      },
    ],
  });
}

export function plainPng(color) {
  const png = new PNG({width: 4, height: 4});
  png.data.fill(Buffer.from([...color, 255]));
  return PNG.sync.write(png);
}

/** Writes the files under a folder, by default a new one, and gives its path. */
export function folderOf(files, folder = mkdtempSync(join(scratch, 'Folder-'))) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), {recursive: true});
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

export function zipOf(files) {
  const cwd = folderOf(files);
  execFileSync('cmake', ['-E', 'tar', 'cf', 'all.zip', '--format=zip', ...Object.keys(files)], {cwd});
  return readFileSync(join(cwd, 'all.zip'));
}
