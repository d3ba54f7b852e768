// The source editor: CodeMirror with ShaderLab colouring, and errors marked on their lines.
import {byId, debounce, element} from './dom.js';

/** @import {Diagnostic} from './api.js' */

const TYPING_PAUSE_MILLISECONDS = 200;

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

export class Editor {
  fileName = '';

  /** @type {CodeMirror.Editor} */
  #mirror;
  #unsent = false;
  /** @type {(() => void)[]} */
  #unmarkers = [];

  /** @param {(text: string) => void} edited Called at each pause in typing. */
  constructor(edited) {
    const mirror = (this.#mirror = CodeMirror(byId('editor'), {
      mode: 'shaderlab',
      theme: 'shadercast',
      lineNumbers: true,
      matchBrackets: true,
      indentUnit: 4,
      dragDrop: false,
      screenReaderLabel: 'Shader source',
      extraKeys: {
        Tab: (self) => self.execCommand(self.somethingSelected() ? 'indentMore' : 'insertSoftTab'),
        Esc: (self) => self.addKeyMap(leaving),
      },
    }));
    const leaving = {Tab: /** @type {const} */ (false), 'Shift-Tab': /** @type {const} */ (false)};
    mirror.on('blur', () => mirror.removeKeyMap(leaving));

    const send = debounce(TYPING_PAUSE_MILLISECONDS, () => {
      if (this.#unsent) edited(mirror.getValue());
      this.#unsent = false;
    });
    mirror.on('change', (_, {origin}) => {
      this.#unsent = origin !== 'setValue';
      send();
    });
  }

  /**
   * @param {string} fileName
   * @param {string} text
   * @param {boolean} editable
   */
  show(fileName, text, editable) {
    const {left, top} = fileName === this.fileName ? this.#mirror.getScrollInfo() : {left: 0, top: 0};
    byId('file-name').textContent = this.fileName = fileName;
    this.#mirror.setOption('readOnly', !editable);
    this.#mirror.setValue(text);
    this.#mirror.clearHistory();
    this.#mirror.scrollTo(left, top);
  }

  /** @param {Diagnostic} diagnostic */
  holds({file, line}) {
    return file === this.fileName && line >= 1 && line <= this.#mirror.lineCount();
  }

  /** @param {Diagnostic[]} diagnostics */
  mark(diagnostics) {
    for (const unmark of this.#unmarkers) unmark();
    this.#unmarkers = diagnostics
      .filter((each) => this.holds(each))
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
