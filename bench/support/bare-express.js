// The floor for hooks: Express parses the body and returns a fixed card. Prints its port.
import express from 'express';

const server = express()
  .use(express.json({ limit: '50mb' }))
  .use((_request, response) => response.json({ cards: [{ summary: 'screeningDue' }] }))
  .listen(0, '127.0.0.1', () => console.log(server.address().port));
