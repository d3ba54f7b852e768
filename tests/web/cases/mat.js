// Values go into each form of material that Unity has written.
import assert from 'node:assert/strict';
import {test} from 'node:test';
import {changedMaterial} from '../../../server/web/page/export/mat.js';

const CHANGES = [
  {name: '_Gloss', kind: 'number', value: 0.25},
  {name: '_New', kind: 'number', value: 2},
  {name: '_Color', kind: 'vector', value: [1, 0.5, 0]},
  {name: '_MainTex', kind: 'texture', value: {tiling: [2, 3]}},
];
const KEYWORDS = {on: ['_ON'], off: ['_OFF']};

/** Lines marked `<` are only in the file before, and those marked `>` only after. */
function assertChanges(marked, changes = CHANGES) {
  const side = (dropped) => marked.replace(new RegExp(`^${dropped}.*\n`, 'gm'), '').replace(/^[<> ]/gm, '');
  assert.equal(changedMaterial(side('>'), changes, KEYWORDS), side('<'));
}

test('a material of Unity 2021 or later, among other objects', () =>
  assertChanges(
    ` --- !u!114 &1
 MonoBehaviour:
   m_Floats:
   - _Gloss: 7
 --- !u!21 &2100000
 Material:
   m_ValidKeywords:
   - _KEPT
<  - _OFF
>  - _ON
   m_InvalidKeywords: []
   m_SavedProperties:
     m_TexEnvs:
     - _MainTex:
         m_Texture: {fileID: 2800000, guid: 0123456789abcdef0123456789abcdef,
           type: 3}
<        m_Scale: {x: 1, y: 1}
>        m_Scale: {x: 2, y: 3}
         m_Offset: {x: 0, y: 0}
     - _Other:
         m_Texture: {fileID: 0}
         m_Scale: {x: 1, y: 1}
         m_Offset: {x: 0, y: 0}
>    - _Mask:
>        m_Texture: {fileID: 9}
>        m_Scale: {x: 1, y: 1}
>        m_Offset: {x: 0, y: 0}
     m_Ints:
<    - _Count: 1
>    - _Count: 3
     m_Floats:
     - _Color: 7
     - _GlossMap: 7
<    - _Gloss: 1
>    - _Gloss: 0.25
>    - _New: 2
     m_Colors:
<    - _Color: {r: 0, g: 0, b: 0, a: 0}
>    - _Color: {r: 1, g: 0.5, b: 0, a: 1}
   m_BuildTextureStacks: []
 --- !u!114 &2
`,
    [
      ...CHANGES,
      {name: '_Count', kind: 'number', value: 3},
      {name: '_Mask', kind: 'texture', value: {reference: '{fileID: 9}'}},
    ],
  ));

test('a material of Unity 5.5, with its keywords over two lines', () =>
  assertChanges(` Material:
<  m_ShaderKeywords: _KEPT
<    _OFF
>  m_ShaderKeywords: _KEPT _ON
   m_SavedProperties:
<    m_TexEnvs: []
>    m_TexEnvs:
>    - first:
>        name: _MainTex
>      second:
>        m_Texture: {fileID: 0}
>        m_Scale: {x: 2, y: 3}
>        m_Offset: {x: 0, y: 0}
     m_Floats:
     - first:
         name: _Gloss
<      second: 1
>      second: 0.25
>    - first:
>        name: _New
>      second: 2
>    m_Colors:
>    - first:
>        name: _Color
>      second: {r: 1, g: 0.5, b: 0, a: 1}
`));

test('a material of Unity 4', () =>
  assertChanges(` Material:
<  m_ShaderKeywords: []
>  m_ShaderKeywords:
>  - _ON
   m_SavedProperties:
     m_TexEnvs:
       data:
         first:
           name: _MainTex
         second:
           m_Texture: {fileID: 0}
<          m_Scale: {x: 20, y: 20}
>          m_Scale: {x: 2, y: 3}
           m_Offset: {x: -9.5, y: -9.5}
<    m_Floats: {}
>    m_Floats:
>      data:
>        first:
>          name: _Gloss
>        second: 0.25
>      data:
>        first:
>          name: _New
>        second: 2
     m_Colors:
       data:
         first:
           name: _Color
<        second: {r: .1, g: .1, b: .1, a: 1}
>        second: {r: 1, g: 0.5, b: 0, a: 1}
`));
