export const byId = (id) => document.getElementById(id);

// Strings become text nodes, so nothing that a student or a grader wrote can become markup.
export function element(tag, ...children) {
  const node = document.createElement(tag);
  node.append(...children);
  return node;
}
