#!/bin/sh
# Remakes the font subsets in this folder. Needs Debian's fonts-inter,
# fonts-noto-cjk and python3-fonttools.
set -eu
cd "$(dirname "$0")"
fonts=/usr/share/fonts/opentype
subset() { /usr/bin/python3 -m fontTools.subset "$@" --no-hinting --notdef-outline --drop-tables+=GSUB,BASE,VORG,vhea,vmtx; }

# Latin, Greek, Cyrillic, punctuation and arrows.
for weight in Medium Bold; do
	subset "$fonts/inter/Inter-$weight.otf" --output-file="Inter-$weight.otf" --layout-features=kern \
		--unicodes=20-7e,a0-17f,218-21b,386-3ce,400-45f,490-491,2013-2026,20ac,2190-2193,2212,221e,2713
done

# All of GB 2312's characters and punctuation; and just the language's name.
chinese() { subset "$fonts/noto/NotoSansCJK-Regular.ttc" --font-number=2 --layout-features= "$@"; }
chinese --output-file=NotoSansSC-Name.otf --text=简体中文
chinese --output-file=NotoSansSC.otf --text="$(python3 -c '
rows = [0xa1, 0xa3, *range(0xb0, 0xf8)]
print("".join(bytes([row, cell]).decode("gb2312", "ignore") for row in rows for cell in range(0xa1, 0xff)))')"
