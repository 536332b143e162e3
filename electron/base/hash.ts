import { hash } from 'node:crypto';
import { canonicalJson } from '#shared/json/json';

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

export function fingerprint(value: unknown): string {
  return sha256(canonicalJson(value));
}
