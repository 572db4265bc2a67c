from tools.bundle import make_bundle

bundle = make_bundle()
print(f"{bundle}  ({bundle.stat().st_size / 1e6:.0f} MB)")
