"""The packages that GraphiQL's page loads. api/web/graphiql/index.html names the same files."""

from adapters import npm

PACKAGES = (
    npm.Package(
        "react",
        "18.2.0",
        "sha512-/3IjMdb2L9QbBdWiW5e3P2/npwMBaU9mHCSCUzNln0ZCYbcfTsGbTJrU/kGemdH2IWmB2ioZ+zkxtmq6g09fGQ==",
        ("LICENSE", "umd/react.production.min.js"),
    ),
    npm.Package(
        "react-dom",
        "18.2.0",
        "sha512-6IMTriUmvsjHUjNtEDudZfuDQUoWXVxKHhlEGSk81n4YFS+r/Kl99wXiwlVXtPBtJenozv2P+hxDsw9eA7Xo6g==",
        ("LICENSE", "umd/react-dom.production.min.js"),
    ),
    npm.Package(
        "graphiql",
        "3.8.3",
        "sha512-cuPDYtXVKV86Pu5PHBX642Odi/uVEE2y1Jxq5rGO/Qy1G2lRp7ZZ7a/T30RzxhuLSWo9zUbzq0P3U49//H0Ugw==",
        ("LICENSE", "graphiql.min.js", "graphiql.min.css"),
    ),
)


def is_fetched() -> bool:
    return all(package.is_fetched for package in PACKAGES)


def fetch() -> None:
    advice = (
        "Only the GraphiQL page needs it. Set NPM_CONFIG_REGISTRY to a registry within reach, or "
        f"copy {npm.cache_folder()} from a machine that has run `thinklink doctor`."
    )
    for package in PACKAGES:
        npm.fetch(package, advice=advice)
