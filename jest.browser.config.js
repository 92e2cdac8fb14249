import config from './jest.config.js';

export default {
  ...config,
  roots: ['test/browser'],
  testPathIgnorePatterns: [],
  maxWorkers: 1,
  testTimeout: 180_000,
};
