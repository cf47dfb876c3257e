// A zip file without compression, made in the page, so that work can be rescued even when Python is stuck.
const TABLE = Array.from({ length: 256 }, (_, n) => {
  for (let bit = 0; bit < 8; bit++) n = n & 1 ? 0xedb88320 ^ (n >>> 1) : n >>> 1;
  return n;
});
const crc32 = (bytes) => ~bytes.reduce((crc, byte) => TABLE[(crc ^ byte) & 255] ^ (crc >>> 8), -1);
const short = (n) => [n & 255, (n >>> 8) & 255];
const long = (n) => [...short(n), ...short(n >>> 16)];
const UTF8_NAMES = 0x800;

export function zip(files) {
  const [parts, index] = [[], []];
  let offset = 0;
  for (const { path, bytes, date } of files) {
    const name = new TextEncoder().encode(path);
    const time = (date.getHours() << 11) | (date.getMinutes() << 5) | (date.getSeconds() >> 1);
    const day = ((date.getFullYear() - 1980) << 9) | ((date.getMonth() + 1) << 5) | date.getDate();
    const about = [
      ...[20, UTF8_NAMES, 0, time, day].flatMap(short),
      ...[crc32(bytes), bytes.length, bytes.length].flatMap(long),
      ...[name.length, 0].flatMap(short),
    ];
    const header = Uint8Array.from([...long(0x04034b50), ...about, ...name]);
    index.push(...long(0x02014b50), ...short(20), ...about, ...Array(10).fill(0), ...long(offset), ...name);
    parts.push(header, bytes);
    offset += header.length + bytes.length;
  }
  const counts = [0, 0, files.length, files.length].flatMap(short);
  const end = [...long(0x06054b50), ...counts, ...long(index.length), ...long(offset), ...short(0)];
  return new Blob([...parts, Uint8Array.from(index), Uint8Array.from(end)], { type: "application/zip" });
}
