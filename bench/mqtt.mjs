// Just enough of MQTT 3.1.1 to publish and subscribe at QoS 1 on loopback.

import { Buffer } from "node:buffer";
import { once } from "node:events";
import net from "node:net";

const [CONNECT, CONNACK, PUBLISH, PUBACK, SUBSCRIBE, SUBACK] = [1, 2, 3, 4, 8, 9];

const word = (value) => Buffer.from([value >> 8, value & 255]);
const string = (text) => Buffer.concat([word(Buffer.byteLength(text)), Buffer.from(text)]);

function packet(type, flags, ...parts) {
  const body = Buffer.concat(parts);
  const head = [(type << 4) | flags];
  for (let left = body.length; head.length === 1 || left > 0; left >>= 7) head.push((left & 127) | (left > 127 ? 128 : 0));
  return Buffer.concat([Buffer.from(head), body]);
}

/** The first packet, if all of it has come. */
function firstOf(bytes) {
  for (let at = 1, length = 0; at < bytes.length; at++) {
    length |= (bytes[at] & 127) << (7 * (at - 1));
    if (bytes[at] > 127) continue;
    const end = at + 1 + length;
    return end > bytes.length ? undefined : { type: bytes[0] >> 4, body: bytes.subarray(at + 1, end), end };
  }
}

/** `receive` gets the text of each message on `filter`, which must be sent at QoS 1. */
export async function connect(port, filter, receive) {
  const socket = net.connect({ host: "127.0.0.1", port, noDelay: true });
  let number = 0;
  const nextNumber = () => word((number++ % 65535) + 1);
  let bytes = Buffer.alloc(0);
  socket.on("data", (more) => {
    bytes = Buffer.concat([bytes, more]);
    for (let next; (next = firstOf(bytes)); bytes = bytes.subarray(next.end)) {
      socket.emit(`packet ${next.type}`);
      if (next.type !== PUBLISH) continue;
      const topicEnd = 2 + next.body.readUInt16BE(0);
      socket.write(packet(PUBACK, 0, next.body.subarray(topicEnd, topicEnd + 2)));
      receive(next.body.toString("utf8", topicEnd + 2));
    }
  });
  const [version, cleanSession, noKeepAlive] = [4, 2, 0];
  socket.write(packet(CONNECT, 0, string("MQTT"), Buffer.from([version, cleanSession]), word(noKeepAlive), string("bench")));
  await once(socket, `packet ${CONNACK}`);
  socket.write(packet(SUBSCRIBE, 2, nextNumber(), string(filter), Buffer.from([1])));
  await once(socket, `packet ${SUBACK}`);
  return {
    publish: (topic, text) => socket.write(packet(PUBLISH, 2, string(topic), nextNumber(), Buffer.from(text))),
    close: () => socket.destroy(),
  };
}
