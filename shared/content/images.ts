import type { ImageType } from './content';

/** The host of the hidden page that decodes images. Being another site than the app's, it gets a process of its own. */
export const IMAGES_HOST = 'images';

export interface FittedImage {
  width: number;
  height: number;
  /** Absent when the original can be sent as it is. */
  copy?: { base64: string; mediaType: ImageType };
}

/** What one image file becomes for Claude. */
export interface Fitting {
  images: FittedImage[];
  /** The side from which a long image was cut into parts. */
  cutFrom?: 'top' | 'left';
  /** The pages in the file, which may be more than were fitted. */
  pages: number;
}
