export function isWebAddress(text: string): boolean {
  return /^https?:$/.test(URL.parse(text)?.protocol ?? '');
}

/** Only these may be handed to the system. */
export function isOpenable(text: string): boolean {
  return isWebAddress(text) || URL.parse(text)?.protocol === 'mailto:';
}

export function isLoopback({ hostname }: URL): boolean {
  return hostname === 'localhost' || hostname === '[::1]' || /^127(\.\d+){3}$/.test(hostname);
}
