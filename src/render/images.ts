import type { Image } from '../model/session.ts';
import type { Context } from './context.ts';
import { h, type HtmlContent } from './tree.ts';

/** Raster formats only: an SVG file can hold script. */
export const imageExtensions = new Map([
  ['image/png', 'png'],
  ['image/jpeg', 'jpg'],
  ['image/gif', 'gif'],
  ['image/webp', 'webp'],
]);

export function renderImage(image: Image, { surface }: Context): HtmlContent {
  const { data, mediaType } = image;
  if (!data || !imageExtensions.has(mediaType)) {
    return h('p', { className: 'no-image', dataIcon: 'image' }, 'Image not published');
  }

  const src = surface.imageAddress({ ...image, data });
  const picture = h('img', { src, alt: 'Image from the session', loading: 'lazy' });
  return h('p', { className: 'picture' }, src.startsWith('data:') ? picture : h('a', { href: src }, picture));
}
