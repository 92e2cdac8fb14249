FROM node:26-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# No dependency needs its install script, and the project's own has no source to build yet.
RUN npm ci --ignore-scripts
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:26-slim
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY package.json LICENSE ./
COPY cds-hooks cds-hooks
COPY fixtures fixtures
COPY models models
RUN ln -s /app/dist/cli/main.js /usr/local/bin/gleaner \
  && install -d -o node -g node /data

ENV NODE_ENV=production GLEANER_HOST=0.0.0.0 GLEANER_PORT=3000 GLEANER_DATABASE_URL=/data/gleaner.db
USER node
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=20s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.GLEANER_PORT}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["gleaner"]
CMD ["serve"]
