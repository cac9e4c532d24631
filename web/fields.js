// The viewer's text fields. They are the browser's own, laid over the canvas, so that they have its
// clipboard, its fonts, its input methods and a phone's keyboard.

const canvas = document.querySelector("canvas");
const fields = new Map();
let wake = () => {};
let isSaveRequested = false;

export function onTyping(callback) {
  wake = callback;
}

export function takeSaveRequest() {
  return [isSaveRequested, (isSaveRequested = false)][0];
}

export function isFieldFocused() {
  return document.activeElement?.classList.contains("field") ?? false;
}

/** Whether something has been typed that the viewer has yet to read. */
export function hasUnreadText() {
  return [...fields.values()].some((field) => field.news.typed !== undefined);
}

export function copy(text) {
  navigator.clipboard?.writeText(text).catch(() => prompt("Copy this:", text)) ?? prompt("Copy this:", text);
}

function create(isMultiline) {
  const element = document.createElement(isMultiline ? "textarea" : "input");
  const field = { element, news: {}, isShown: true };
  const report = (news) => {
    Object.assign(field.news, news);
    wake();
  };
  Object.assign(element, { className: "field", spellcheck: false, autocomplete: "off" });
  element.addEventListener("input", () => report({ typed: element.value }));
  element.addEventListener("focus", () => report({}));
  element.addEventListener("blur", () => report({ isLeft: true }));
  element.addEventListener("keydown", (event) => {
    if (event.isComposing) return;
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s") {
      event.preventDefault();
      isSaveRequested = true;
      report({});
    } else if (event.key === "Enter" && !isMultiline) {
      canvas.focus();
      report({ isEntered: true });
    } else if (event.key === "Escape") {
      canvas.focus();
      report({ isLeft: false });
    }
  });
  document.body.append(element);
  return field;
}

export function showField(id, [left, top, width, height], text, hint, isMultiline, wantsFocus) {
  const isNew = !fields.has(id);
  if (isNew) fields.set(id, create(isMultiline));
  const field = fields.get(id);
  const { element, news } = field;
  Object.assign(field, { news: {}, isShown: true });
  for (const [side, pixels] of Object.entries({ left, top, width, height })) element.style[side] = `${pixels}px`;
  element.placeholder = element.ariaLabel = hint;
  if (news.typed === undefined && element.value !== text) element.value = text;
  // A phone's keyboard would cover a dialog that is to be read first.
  if (isNew && wantsFocus && matchMedia("(pointer: fine)").matches) {
    element.focus();
    element.select();
  }
  return { isEntered: false, isLeft: false, ...news, hasFocus: document.activeElement === element };
}

export function removeUnusedFields() {
  for (const [id, field] of fields) {
    if (!field.isShown) {
      if (document.activeElement === field.element) canvas.focus();
      field.element.remove();
      fields.delete(id);
    }
    field.isShown = false;
  }
}
