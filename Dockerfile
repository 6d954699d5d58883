FROM python:3.13.7-slim-bookworm

COPY pyproject.toml README.md LICENSE NOTICE.md /source/
COPY lexpath /source/lexpath
RUN pip install --no-cache-dir /source && rm -r /source && useradd --create-home lexpath

USER lexpath
ENV LEXPATH_HOME=/home/lexpath/data NUMBA_CACHE_DIR=/home/lexpath/data/numba
# A new named volume takes its owner from this folder.
RUN mkdir "$LEXPATH_HOME"

EXPOSE 8000
ENTRYPOINT ["lexpath"]
