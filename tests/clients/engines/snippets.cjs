// The code that docs/engines.md gives for an engine.
const assert = require('assert');
const fs = require('fs');
const path = require('path');

const PAGE = fs.readFileSync(path.join(__dirname, '../../../docs/engines.md'), 'utf8');

function snippetsOf(heading) {
  const section = PAGE.split('\n## ').find((text) => text.startsWith(`${heading}\n`));
  return [...section.matchAll(/```\w+\n(.*?)```/gs)].map((match) => match[1]);
}

// The section's first snippet, with its second in place of the lines that match.
function alternativeOf(heading, lines) {
  const [code, replacement] = snippetsOf(heading);
  assert.match(code, lines);
  return code.replace(lines, () => replacement);
}

module.exports = { snippetsOf, alternativeOf };
