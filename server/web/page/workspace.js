// Keeps the preview, the editor and the inspector showing one material.
import {Problem, inspect, isBundle, render} from './api.js';
import {viewWith} from './arrivals.js';
import {byId, debounce, keepingFocus} from './dom.js';
import {Editor} from './editor.js';
import {choiceField, row} from './fields.js';
import {Messages} from './messages.js';
import {Orbit} from './orbit.js';
import {Preview} from './preview.js';
import {filterRows, isShown, isTexture, propertyRows} from './properties.js';
import {sceneryRows} from './scenery.js';

/** @import {Files, Json, View} from './api.js' */
/** @import {Material, Property} from './properties.js' */

const MOST_PIXELS = 960 * 720;
const TALLEST_SHAPE = 1.2; // Any taller would cut off a staged subject's sides.
const RESIZE_MILLISECONDS = 150;
const FEWEST_FILTERED = 24;
const LARGEST_RESENT_BYTES = 20e6;
const THUMBNAIL_SIDE = 64;

/** The viewport's size, unless it is very large or very tall. */
function pictureSize() {
  const width = Math.max(16, byId('viewport').clientWidth);
  const height = Math.max(16, Math.min(TALLEST_SHAPE * width, byId('viewport').clientHeight));
  const scale = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
  return {width: Math.round(width * scale), height: Math.round(height * scale)};
}

export class Workspace {
  preview = new Preview(byId('picture', HTMLImageElement));
  editor = new Editor((text) => this.setSources(new Map([[this.editor.fileName, new Blob([text])]])));
  messages = new Messages(this.editor);

  #orbit = new Orbit(byId('viewport'), (camera) => this.change('camera', {camera}));
  /** @type {View | undefined} A view that failed to open. Edits and further files go to it, and try it again. */
  #draft;
  /** @type {Property[]} */
  #properties = [];
  #inspections = 0;
  #stale = false; // Whether the controls are those of an earlier shader.

  constructor() {
    const filter = byId('filter', HTMLInputElement);
    filter.oninput = () => filterRows(byId('properties'), filter.value);
    byId('reset-view').onclick = () => {
      byId('viewport').focus();
      this.#restage({camera: null});
    };
    new ResizeObserver(debounce(RESIZE_MILLISECONDS, () => this.#fit())).observe(byId('viewport'));
  }

  /**
   * Says whether the change was made; if not, the user has been told why.
   * @param {string} key
   * @param {Json} patch
   * @param {Files} [files]
   */
  change = (key, patch, files) => this.#attempt('other', this.preview.change(key, patch, files));

  /** @param {View} view */
  async open(view) {
    const report = await this.#start(view);
    await this.#showSource(view, report);
  }

  /** @param {File[]} arrived */
  async take(arrived) {
    const textures = this.#properties
      .filter(isShown)
      .filter(isTexture)
      .map(({name}) => name);
    const state = {
      wanting: Boolean(this.#draft),
      mainTexture: textures.includes('_MainTex') ? '_MainTex' : textures[0],
    };
    try {
      const before = this.#draft ?? this.preview.view;
      const view = await viewWith(before, arrived, state);
      /** @param {View} each */
      const origin = ({request: {material = {}}, files}) => [
        material.mat,
        material.effect,
        material.shader,
        files.get(material.shader),
      ];
      if (this.#draft || origin(view).some((part, index) => part !== origin(before)[index]))
        return await this.open(view);
      await this.preview.open({request: {...view.request, time: this.preview.time}, files: view.files});
      this.messages.report('other');
      await this.#inspect();
    } catch (error) {
      this.messages.report('other', error);
    }
  }

  /** @param {Files} files New text for the shader or its includes. */
  async setSources(files) {
    if (this.#draft)
      return this.#start({request: this.#draft.request, files: new Map([...this.#draft.files, ...files])});
    // The first edit makes the text the material's own shader. A patch that does so must repeat the material's values.
    const {effect, ...material} = this.preview.view.request.material ?? {};
    const shader = this.editor.fileName;
    const patch = material.shader === shader ? {} : {staging: effect, material: {...material, shader}};
    return (await this.#attempt('source', this.preview.change('source', patch, files))) && this.#inspect();
  }

  /**
   * Values may outlive their properties while a shader is edited. They are dropped here, as no other request takes them.
   * @returns {Promise<Json>}
   */
  async #report() {
    try {
      return await inspect(this.preview.view);
    } catch (error) {
      const stale = error instanceof Problem && /^\/material\/properties\/(\w+)/.exec(error.pointer)?.[1];
      if (!stale || !(stale in (this.preview.view.request.material?.properties ?? {}))) throw error;
      await this.preview.change(`drop ${stale}`, {material: {properties: {[stale]: null}}});
      return this.#report();
    }
  }

  /**
   * @param {'source' | 'other'} kind
   * @param {Promise<unknown>} work
   */
  #attempt(kind, work) {
    return work
      .then(
        () => undefined,
        (error) => error,
      )
      .then((error) => {
        this.messages.report(kind, error);
        return !error;
      });
  }

  /** @param {View} view */
  async #start({request, files}) {
    const view = {request: {...request, ...pictureSize()}, files};
    this.#draft = (await this.#attempt('source', this.preview.open(view))) ? undefined : view;
    this.messages.report('other');
    return this.#draft ? undefined : this.#inspect();
  }

  /**
   * @param {View} view
   * @param {Json} [report]
   */
  async #showSource({request: {material = {}}, files}, report) {
    const name = material.effect
      ? `${material.effect}.shader`
      : (report?.shader_file ?? material.shader ?? material.mat ?? '');
    const text = report?.source ?? (await files.get(material.shader)?.text());
    this.editor.show(name, text?.replace(/^\uFEFF/, '') ?? '// There is no source to show.', text !== undefined);
    this.messages.remark();
  }

  #fit() {
    const {width, height} = pictureSize();
    const {request} = this.preview.view;
    if (this.preview.started && (width !== request.width || height !== request.height)) this.#restage({width, height});
  }

  /** @param {Json} patch */
  async #restage(patch) {
    if (await this.change(String(Object.keys(patch)), patch)) await this.#inspect(false);
  }

  /** @param {boolean} redraw Whether to make the controls anew. */
  async #inspect(redraw = true) {
    const turn = ++this.#inspections;
    this.#stale ||= redraw;
    const report = await this.#report().catch((error) => this.messages.report('other', error));
    if (!report || turn !== this.#inspections) return report ?? undefined;
    this.#orbit.camera = report.scene?.camera;
    if (this.#stale) keepingFocus(byId('inspector'), () => this.#drawInspector(report));
    this.#stale = false;
    return report;
  }

  /** @param {Json} report */
  #drawInspector({name = '', properties = [], passes = [], materials = [], shaders = [], models = [], scene = {}}) {
    const {request} = this.preview.view;
    this.#properties = properties;
    byId('shader-name').textContent = name;
    document.title = `${name} · shadercast`;
    this.messages.note(`Compiled: ${passes.length} ${passes.length === 1 ? 'pass' : 'passes'}.`);

    byId('materials').replaceChildren(...this.#materialRows([...materials.sort(), ...shaders.sort()]));
    Object.assign(byId('filter'), {hidden: properties.filter(isShown).length < FEWEST_FILTERED, value: ''});
    byId('properties').replaceChildren(...propertyRows(properties, this.#material));
    byId('scene').replaceChildren(
      ...sceneryRows(request, {...scene, models}, this.change, (patch) => this.#restage(patch)),
    );
  }

  /** @param {string[]} paths The materials and shaders among the files. */
  #materialRows(paths) {
    const {mat, shader} = this.preview.view.request.material ?? {};
    /** @param {string} path */
    const choose = (path) => {
      const {request, files} = this.preview.view;
      const material = /\.mat$/i.test(path) ? {mat: path} : {shader: path};
      this.open({request: {...request, staging: undefined, material}, files});
    };
    /** @type {[string, string][]} */
    const choices = paths.map((path) => [path.replace(/.*\//, ''), path]);
    return paths.length > 1
      ? [row('Material', choiceField('Material', mat ?? shader ?? 'Built in', choices, choose))]
      : [];
  }

  /** @type {Material} */
  #material = {
    set: (name, value) =>
      this.change(`${name} ${Object.keys(Object(value))}`, {material: {properties: {[name]: value}}}),
    setTexture: (name, file) =>
      this.change(
        `${name} upload`,
        {material: {properties: {[name]: {file: file.name}}}},
        new Map([[file.name, file]]),
      ),
    thumbnail: (file) =>
      render({
        request: {
          material: {shader: 'Unlit/Texture', properties: {_MainTex: file}},
          mesh: 'screen',
          width: THUMBNAIL_SIDE,
          height: THUMBNAIL_SIDE,
        },
        files: new Map(
          [...this.preview.view.files].filter(
            ([name, {size}]) => name === file || (isBundle(name) && size < LARGEST_RESENT_BYTES),
          ),
        ),
      }),
  };
}
