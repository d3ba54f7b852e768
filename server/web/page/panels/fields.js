// The inspector's kinds of field. Each takes a label, a value and a function to call with new values.
import {element} from '../dom.js';

const MOST_STOPS = 6;

/** @param {number} value */
const tidy = (value) => Number(value.toPrecision(4));
/** @param {number} value */
const toSrgb = (value) => (value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);
/** @param {number} value */
const toLinear = (value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4);

/** @param {number[]} color */
function toHex(color) {
  const bytes = color.slice(0, 3).map((channel) => Math.round(255 * Math.min(1, Math.max(0, channel))));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** @param {string} hex */
export const fromHex = (hex) => (hex.match(/[0-9a-f]{2}/gi) ?? []).map((pair) => parseInt(pair, 16) / 255);

/**
 * @param {string} label
 * @param {...(Node | string)} fields
 */
export function row(label, ...fields) {
  return element(
    'div',
    {className: 'row'},
    element('span', {}, label),
    element('div', {className: 'field'}, ...fields),
  );
}

/**
 * Gives a row a button that takes the user's value back. It shows while the row has the class `changed`.
 * @param {HTMLElement} made
 * @param {string} label
 * @param {boolean} changed
 * @param {() => void} reset
 */
export function resettable(made, label, changed, reset) {
  made.classList.toggle('changed', changed);
  const onclick = () => {
    /** @type {HTMLElement} */ (made.querySelector('input, select, button')).focus();
    reset();
  };
  made.append(
    element('button', {type: 'button', className: 'reset', ariaLabel: `Reset ${label}`, title: 'Reset', onclick}, '↺'),
  );
  return made;
}

/**
 * A further line within a row.
 * @param {string} label
 * @param {...Node} fields
 */
export const line = (label, ...fields) =>
  element('div', {className: 'field whole'}, element('small', {}, label), ...fields);

/**
 * @param {string} label
 * @param {number} value
 * @param {(value: number) => void} changed
 */
export function numberField(label, value, changed) {
  const input = element('input', {
    type: 'number',
    step: 'any',
    value: String(tidy(value)),
    ariaLabel: label,
    title: label,
  });
  input.oninput = () => Number.isFinite(input.valueAsNumber) && changed(input.valueAsNumber);
  return input;
}

/**
 * @param {string} label
 * @param {number} value
 * @param {{min: number, max: number, whole?: boolean}} range
 * @param {(value: number) => void} changed
 */
export function sliderFields(label, value, {min, max, whole}, changed) {
  const slider = element('input', {type: 'range', min: String(Math.min(min, max)), max: String(Math.max(min, max))});
  Object.assign(slider, {step: whole ? '1' : 'any', value: String(value), ariaLabel: label});
  const number = numberField(`${label}, as a number`, value, (typed) => {
    slider.valueAsNumber = typed;
    changed(typed);
  });
  slider.oninput = () => {
    number.valueAsNumber = tidy(slider.valueAsNumber);
    changed(number.valueAsNumber);
  };
  return [slider, number];
}

/**
 * @param {string} label
 * @param {number[]} value
 * @param {(value: number[]) => void} changed
 */
export function vectorFields(label, value, changed) {
  let vector = value;
  return value.map((component, index) =>
    numberField(`${label} ${'xyzw'[index]}`, component, (typed) => {
      vector = vector.with(index, typed);
      changed(vector);
    }),
  );
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => void} changed
 */
export function toggleField(label, checked, changed) {
  const box = element('input', {type: 'checkbox', checked, ariaLabel: label});
  box.onchange = () => changed(box.checked);
  return box;
}

/**
 * @template Value
 * @param {string} label
 * @param {Value} value
 * @param {[string, Value][]} choices
 * @param {(value: Value) => void} changed
 */
export function choiceField(label, value, choices, changed) {
  /** @type {[string, Value][]} */
  const all = choices.some(([, each]) => each === value) ? choices : [...choices, [String(value), value]];
  const select = element(
    'select',
    {ariaLabel: label},
    ...all.map(([text, each]) => element('option', {selected: each === value}, text)),
  );
  select.onchange = () => changed(all[select.selectedIndex][1]);
  return select;
}

/**
 * @param {string} label
 * @param {number[]} color In sRGB.
 * @param {(color: number[]) => void} changed
 */
export function swatchField(label, color, changed) {
  const swatch = element('input', {type: 'color', value: toHex(color), ariaLabel: label});
  swatch.oninput = () => changed(fromHex(swatch.value).map(tidy));
  return swatch;
}

/**
 * An HDR colour is stored linear, and shown as a swatch and an intensity in stops.
 * @param {string} label
 * @param {number[]} color
 * @param {boolean} hdr
 * @param {(color: number[]) => void} changed
 */
export function colorFields(label, color, hdr, changed) {
  let stops = hdr ? Math.log2(Math.max(1, ...color.slice(0, 3))) : 0;
  let shown = color.slice(0, 3).map((channel) => (hdr ? toSrgb(channel / 2 ** stops) : channel));
  let alpha = color[3] ?? 1;
  const send = () => changed([...shown.map((channel) => tidy(hdr ? toLinear(channel) * 2 ** stops : channel)), alpha]);
  /** @type {HTMLElement[]} */
  const fields = [
    swatchField(label, shown, (picked) => {
      shown = picked;
      send();
    }),
    numberField(`${label} alpha`, alpha, (typed) => {
      alpha = typed;
      send();
    }),
  ];
  if (hdr) {
    const range = {min: 0, max: MOST_STOPS};
    fields.push(
      line(
        'HDR',
        ...sliderFields(`${label} intensity`, stops, range, (moved) => {
          stops = moved;
          send();
        }),
      ),
    );
  }
  return fields;
}
