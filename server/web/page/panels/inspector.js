// The panel of controls. It is made anew only when it would differ, so a control is not taken from under the pointer.
import {byId, keepingFocus} from '../dom.js';
import {thumbnailOf} from '../service/api.js';
import {keyOf} from '../service/projects.js';
import {checkPicture, copyOf} from '../work/arrivals.js';
import {baseName, isA} from '../work/kinds.js';
import {ownValue, withPicture, withTexture, withValue} from '../work/values.js';
import {isMaterial, lookOf, namesIn, viewOf, withLook, withView} from '../work/work.js';
import {filterRows, isShown, propertyRows} from './properties.js';
import {pickerRows, sceneryRows} from './scenery.js';

/** @import {History} from '../work/history.js' */
/** @import {Session} from '../work/session.js' */
/** @import {Property} from '../work/values.js' */
/** @import {Work} from '../work/work.js' */
/** @import {Messages} from './messages.js' */
/** @import {Material} from './properties.js' */
/** @import {Actions, Scenery} from './scenery.js' */

const FEWEST_FILTERED = 24;

/** @param {string} model */
const holdsOnlyMotion = (model) => /@|\banim/i.test(model); // As such files are usually named.

export class Inspector {
  #history;
  #session;
  #messages;
  #filter = byId('filter', HTMLInputElement);
  /** @type {Record<string, string>} What each list was drawn from, by its id. */
  #drawn = {};
  #inControl = false; // The change comes from a control, which shows it already.
  /** @type {{key: string, pictures: Map<string, Promise<Blob>>}} */
  #thumbnails = {key: '', pictures: new Map()};
  /** @type {Promise<unknown>} */
  #lastThumbnail = Promise.resolve();

  /**
   * @param {History} history
   * @param {Session} session
   * @param {Messages} messages
   */
  constructor(history, session, messages) {
    this.#history = history;
    this.#session = session;
    this.#messages = messages;
    this.#filter.oninput = () => filterRows(byId('properties'), this.#filter.value);
  }

  /** @param {string[]} library */
  update(library) {
    const work = this.#history.now;
    const {report = {}, defaults = {}, work: compiled = work} = this.#session.compiled ?? {};
    const {values, view, shader} = lookOf(work);
    const names = [...new Set([...namesIn(work), ...library])];
    /** @param {...string} kinds */
    const among = (...kinds) => names.filter((name) => isA(name, ...kinds));
    const title = (isMaterial(work) && report.name) || baseName(work.subject);
    byId('shader-name').textContent = title;
    document.title = `${title} · shadercast`;

    const shaders = isA(work.subject, 'material') ? among('shader', 'graph') : undefined;
    this.#draw('materials', [work.subject, shader, shaders], () =>
      shaders
        ? pickerRows('Shader', 'As saved', shader, shaders, (name) =>
            this.#commit((now) => withLook(now, {shader: name})),
          )
        : [],
    );

    /** @type {Property[]} */
    const properties = isA(work.subject, 'scene', 'prefab') ? [] : (report.properties ?? []);
    const given = properties.map((each) =>
      Object.hasOwn(defaults, each.name) ? {...each, value: defaults[each.name]} : each,
    );
    this.#draw('properties', [work.subject, given, values, work.files.id, compiled.project?.id], () =>
      propertyRows(given, this.#material),
    );
    this.#filter.hidden = properties.filter(isShown).length < FEWEST_FILTERED;
    filterRows(byId('properties'), this.#filter.hidden ? '' : this.#filter.value);

    const hasModel = isA(view.mesh ?? work.subject, 'model', 'prefab');
    /** @type {Scenery} */
    const scenery = {
      view: {...view, camera: {name: view.camera?.name}},
      lights: isA(work.subject, 'scene') ? undefined : report.scene?.lights,
      models: isMaterial(work) ? among('model', 'prefab') : undefined,
      clips: hasModel
        ? [...new Set([...(report.clips ?? []), ...among('clip'), ...among('model').filter(holdsOnlyMotion)])]
        : [],
      cameras: report.cameras ?? [],
    };
    this.#draw('scene', [work.subject, scenery], () => sceneryRows(scenery, this.#actions));
  }

  /**
   * @param {string} id
   * @param {unknown} content
   * @param {() => Node[]} rows
   */
  #draw(id, content, rows) {
    const text = JSON.stringify(content);
    if (text !== this.#drawn[id] && !this.#inControl) keepingFocus(byId(id), () => byId(id).replaceChildren(...rows()));
    this.#drawn[id] = text;
  }

  /**
   * @param {(work: Work) => Work} change
   * @param {string} [control] Names the control that made it, which stays as it is.
   */
  #commit(change, control) {
    this.#inControl = Boolean(control);
    this.#history.commit(change(this.#history.now), control);
    this.#inControl = false;
  }

  /**
   * @param {File} file
   * @param {(work: Work, picture: File) => Work} change
   */
  async #takePicture(file, change) {
    const {subject} = this.#history.now;
    try {
      const picture = await copyOf(file);
      await checkPicture(picture);
      this.#commit((work) => ({...change({...work, subject}, picture), subject: work.subject}));
    } catch (error) {
      this.#messages.refuse(/** @type {Error} */ (error).message);
    }
  }

  /** @param {string} file */
  #thumbnail(file) {
    const {sets} = viewOf(this.#history.now);
    const key = keyOf(sets);
    if (key !== this.#thumbnails.key) this.#thumbnails = {key, pictures: new Map()};
    const {pictures} = this.#thumbnails;
    // One at a time, or a material with many would take every connection.
    const picture = pictures.get(file) ?? this.#lastThumbnail.then(() => thumbnailOf(file, {sets, files: new Map()}));
    if (!pictures.has(file)) this.#lastThumbnail = picture.catch(() => pictures.delete(file));
    pictures.set(file, picture);
    return picture;
  }

  /** @type {Material} */
  #material = {
    own: (property) => ownValue(this.#history.now, property),
    set: (property, value) => this.#commit((work) => withValue(work, property, value), `value ${property.name}`),
    replace: (property, value) => this.#commit((work) => withValue(work, property, value)),
    setTexture: (property, file) => this.#takePicture(file, (work, picture) => withTexture(work, property, picture)),
    thumbnail: (file) => this.#thumbnail(file),
  };

  /** @type {Actions} */
  #actions = {
    set: (fields) => this.#commit((work) => withView(work, fields), `view ${Object.keys(fields)}`),
    replace: (fields) => this.#commit((work) => withView(work, fields)),
    setBackground: (file) =>
      this.#takePicture(file, (work, picture) => {
        const [next, background] = withPicture(work, picture, lookOf(work).view.background);
        return withView(next, {background});
      }),
  };
}
