// Makes the picker's elements. A file's words always go in as text, and never as markup.

// Adds an element with these properties to the end of `parent`, and returns it.
export function add(parent, tag, properties = {}) {
  const element = Object.assign(document.createElement(tag), properties);
  return parent.appendChild(element);
}

export function addButton(parent, text, onPress) {
  return add(parent, "button", { textContent: text, onclick: onPress });
}

// Adds a menu. Each option is `{ text, value }`, and `onChoose` is called with the value chosen.
export function addMenu(parent, { label, options, selected, onChoose }) {
  const select = add(parent, "select", { ariaLabel: label });
  for (const { text, value } of options) {
    // An element's value is always a string, but ours may be a number, a boolean or null.
    const option = new Option(text, JSON.stringify(value));
    option.selected = value === selected;
    select.add(option);
  }
  select.onchange = () => onChoose(JSON.parse(select.value));
}

// Options whose values are their own words.
export function plainOptions(texts) {
  return texts.map((text) => ({ text, value: text }));
}
