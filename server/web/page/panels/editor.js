// The source editor: CodeMirror with ShaderLab colouring, and errors marked on their lines.
import {byId, element} from '../dom.js';

/** @import {Diagnostic} from '../service/call.js' */

CodeMirror.defineSimpleMode('shaderlab', {
  start: [
    {regex: /\/\/.*/, token: 'comment'},
    {regex: /\/\*/, token: 'comment', next: 'comment'},
    {regex: /"[^"]*"?/, token: 'string'},
    {regex: /#\s*\w+/, token: 'meta'},
    {regex: /(?:(?:CG|HLSL)(?:PROGRAM|INCLUDE)|END(?:CG|HLSL))\b/, token: 'meta'},
    {
      regex:
        /(?:Shader|Properties|SubShader|(?:Grab|Use)?Pass|Tags|Fall[bB]ack|Blend|Cull|ZWrite|ZTest|Stencil|ColorMask|LOD)\b/,
      token: 'keyword',
    },
    {
      regex:
        /(?:if|else|for|while|do|switch|case|default|break|continue|return|discard|struct|static|const|uniform|inline|in|out|inout)\b/,
      token: 'keyword',
    },
    {
      regex:
        /(?:(?:float|half|fixed|u?int|bool)(?:[1-4](?:x[1-4])?)?|void|sampler\w+|Texture\w+|SamplerState|Color|Range|Float|Int|Vector|[23]D|Cube)\b/,
      token: 'type',
    },
    {regex: /(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[fhul]?/i, token: 'number'},
    {regex: /_\w+/, token: 'property'},
    {regex: /\w+(?=\()/, token: 'call'},
    {regex: /\w+/, token: null},
    {regex: /[{(]/, token: null, indent: true},
    {regex: /[})]/, token: null, dedent: true},
  ],
  comment: [
    {regex: /.*?\*\//, token: 'comment', next: 'start'},
    {regex: /.*/, token: 'comment'},
  ],
});

const SHOWN = 'shown'; // The origin of changes that the user did not type.

/**
 * How many characters two texts share at their starts, and then at their ends.
 * @param {string} a
 * @param {string} b
 */
function sharedEnds(a, b) {
  const most = Math.min(a.length, b.length);
  let [head, tail] = [0, 0];
  while (head < most && a[head] === b[head]) head++;
  while (tail < most - head && a[a.length - 1 - tail] === b[b.length - 1 - tail]) tail++;
  return [head, tail];
}

export class Editor {
  /** @type {CodeMirror.Editor} */
  #mirror;
  /** @type {(() => void)[]} */
  #unmarkers = [];

  /**
   * @param {(text: string) => void} edited
   * @param {(steps: number) => void} undo There is one history for all of the work, so the editor's own is not used.
   */
  constructor(edited, undo) {
    Object.assign(CodeMirror.commands, {undo: () => undo(-1), redo: () => undo(1)});
    const mirror = (this.#mirror = CodeMirror(byId('editor'), {
      mode: 'shaderlab',
      theme: 'shadercast',
      lineNumbers: true,
      matchBrackets: true,
      indentUnit: 4,
      dragDrop: false,
      readOnly: true,
      screenReaderLabel: 'Shader source',
      extraKeys: {
        Tab: (self) => self.execCommand(self.somethingSelected() ? 'indentMore' : 'insertSoftTab'),
        Esc: (self) => self.addKeyMap(leaving),
        'Ctrl-F': () => this.find(),
        'Cmd-F': () => this.find(),
      },
    }));
    const leaving = {Tab: /** @type {const} */ (false), 'Shift-Tab': /** @type {const} */ (false)};
    mirror.on('blur', () => mirror.removeKeyMap(leaving));
    mirror.on('changes', (_, changes) => changes.some(({origin}) => origin !== SHOWN) && edited(mirror.getValue()));
    new ResizeObserver(() => mirror.refresh()).observe(byId('editor'));
  }

  /**
   * @param {string} source
   * @param {boolean} afresh If not, it is a new version of the same file, and the cursor goes to what has changed.
   */
  show(source, afresh) {
    const mirror = this.#mirror;
    const [was, text] = [mirror.getValue(), source.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')];
    if (was === text) return;
    const [head, tail] = sharedEnds(was, text);
    const [from, to] = [head, was.length - tail].map((index) => mirror.posFromIndex(index));
    mirror.replaceRange(text.slice(head, text.length - tail), from, to, SHOWN);
    mirror.setCursor(mirror.posFromIndex(afresh ? 0 : text.length - tail));
    mirror.clearHistory();
  }

  /** @param {boolean} editable */
  allowEdits(editable) {
    this.#mirror.setOption('readOnly', !editable);
  }

  find() {
    this.#mirror.execCommand('findPersistent');
  }

  /** @param {Diagnostic[]} diagnostics */
  mark(diagnostics) {
    for (const unmark of this.#unmarkers) unmark();
    this.#unmarkers = diagnostics
      .filter(({line}) => line >= 1 && line <= this.#mirror.lineCount())
      .map(({line, message}) => {
        const handle = this.#mirror.addLineClass(line - 1, 'background', 'line-error');
        const widget = this.#mirror.addLineWidget(handle, element('div', {className: 'line-message'}, message), {
          noHScroll: true,
        });
        return () => {
          this.#mirror.removeLineClass(handle, 'background', 'line-error');
          widget.clear();
        };
      });
  }

  /** @param {Diagnostic} diagnostic */
  goTo({line, column}) {
    this.#mirror.setCursor(line - 1, column - 1);
    this.#mirror.focus();
  }
}
