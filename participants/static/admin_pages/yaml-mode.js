// YAML for CodeMirror. Its own mode takes an apostrophe in a sentence for a quote, and study files are full of those.

const QUOTED = /^("([^"\\]|\\.)*"|'([^']|'')*')/;
const KEY = /^[\w.<-]+(?=:(\s|$))/;
const PLAIN = /^.+?(?=\s#|$)/;
const PLAIN_IN_BRACKETS = /^.+?(?=\s#|[,\]}]|$)/;

function token(stream, state) {
  if (state.blockIndent !== null && stream.indentation() > state.blockIndent) {
    stream.skipToEnd();
    return "string";
  }
  state.blockIndent = null;
  if (stream.eatSpace()) return null;
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^(-|:|---)(?=\s|$)/) || (state.brackets && stream.eat(","))) return "meta";
  if (stream.match(/^[[\]{}]/)) {
    state.brackets = Math.max(0, state.brackets + ("[{".includes(stream.current()) ? 1 : -1));
    return "meta";
  }
  if (stream.match(KEY)) {
    state.keyColumn = stream.column();
    // A bracket that was left open should not colour the rest of the file.
    if (state.keyColumn === 0) state.brackets = 0;
    return "property";
  }
  if (stream.match(/^[|>][-+\d]*(?=\s*$|\s+#)/)) {
    state.blockIndent = state.keyColumn;
    return "meta";
  }
  if (stream.match(QUOTED)) return "string";
  if (stream.match(/^[&*][\w-]+/)) return "atom";
  if (!stream.match(state.brackets ? PLAIN_IN_BRACKETS : PLAIN)) stream.next();
  return /^(-?\d+(\.\d+)?|true|false)\s*$/i.test(stream.current()) ? "atom" : null;
}

export const yamlMode = () => ({ startState: () => ({ brackets: 0, keyColumn: 0, blockIndent: null }), token });
