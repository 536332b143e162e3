import type { SetupField } from './setup';

/** What a review says about a bundle. All but the signature and the runtime are its manifest's own claims. */
export interface BundleFacts {
  title: string;
  version: string;
  author: string;
  description?: string;
  tools: { name: string; description?: string }[];
  toolCount: number;
  runtime: string;
  /** It is `unknown` for an extension that another app has already unpacked. */
  signature: 'none' | 'unchecked' | 'unknown';
  /** The version that is installed now. */
  replaces?: string;
}

/** An installed bundle's form. Each field's default is its present value, and no secret is in it. */
export interface BundleSettings {
  fields: SetupField[];
  warning?: string;
}

export const isBundleName = (name: string): boolean => /\.(mcpb|dxt)$/i.test(name);

export const ONE_BUNDLE_AT_A_TIME = 'Open one bundle at a time, so that you can review each.';
