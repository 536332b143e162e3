const FLASH = {
  backgroundColor: ['var(--chosen)', 'transparent'],
  boxShadow: ['0 0 0 8px var(--chosen)', '0 0 0 8px transparent'],
};

function rangeOf(words: string, within: Element): Range | undefined {
  const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    const start = node.textContent?.indexOf(words) ?? -1;
    if (start < 0) continue;
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, start + words.length);
    return range;
  }
  return undefined;
}

/** Marks a message that a search has led to, and gives the part of it to scroll to. */
export function spotlight(message: Element, words: string): Element {
  const range = rangeOf(words, message);
  CSS.highlights.set('found', new Highlight(...(range ? [range] : [])));
  message.animate(FLASH, { duration: 1_500, easing: 'ease-in' });
  return range?.startContainer.parentElement ?? message;
}
