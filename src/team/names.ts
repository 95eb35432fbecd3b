/** A name as one folder that is the same on every system: lower case, never hidden, reserved or passed over. */
export function folderName(name: string | null): string {
  const words = (name ?? '')
    .normalize('NFC')
    .toLowerCase()
    .match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}_]*/gu) ?? ['unknown'];
  const folder = [...words.join('-')].slice(0, 48).join('');

  return /^(pages|samples|node_modules|con|prn|aux|nul|com\d|lpt\d)$/.test(folder) ? `${folder}_` : folder;
}
