# The computer: Chromium's headless shell and fonts. Successor supplies the command and every
# restriction when it starts a container, and adds no code to the image.

# Debian 12, by digest where it comes from a registry. There is no default, so no tag can drift.
ARG BASE_IMAGE
FROM ${BASE_IMAGE}

# Liberation has the metrics of Arial, Times and Courier. Noto has Arabic, CJK, most other scripts
# and emoji. DejaVu has the tick that a select's picker draws.
#
# Fontconfig distrusts its cache unless each folder's time matches to the nanosecond, and a layer
# keeps only seconds. Without the touch, every container would scan all the fonts as it starts.
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      chromium-headless-shell fontconfig fonts-dejavu-core fonts-liberation2 \
      fonts-noto-cjk fonts-noto-color-emoji fonts-noto-core \
 && apt-get clean && rm -rf /var/lib/apt/lists/* \
 && find /usr/share/fonts /usr/local/share/fonts -type d -exec touch -d 2020-01-01 {} + \
 && fc-cache --really-force --system-only

USER 1000:1000
