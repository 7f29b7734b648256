/** Text that the bundler put in the page, in a template with this id. */
export function embedded(id: "library" | "notices"): string {
  return document.querySelector<HTMLTemplateElement>(`#${id}`)?.content.textContent ?? "";
}
