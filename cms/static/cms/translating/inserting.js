// Puts text into a field as if it were typed, so that Ctrl+Z takes it out again.

export function insert(field, text) {
  field.focus();
  if (document.execCommand("insertText", false, text)) return;
  field.setRangeText(text, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

export function replace(field, text) {
  field.select();
  insert(field, text);
}

// `textFor` gives a line's text, if it has one. What is typed already is left alone.
export function fillEmpty(lines, textFor) {
  for (const line of lines) {
    const field = line.querySelector("textarea");
    const text = textFor(line);
    if (text && !field.value.trim()) replace(field, text);
  }
  const fields = lines.filter((line) => line.dataset.source).map((line) => line.querySelector("textarea"));
  (fields.find((field) => !field.value) ?? fields[0]).focus();
}
