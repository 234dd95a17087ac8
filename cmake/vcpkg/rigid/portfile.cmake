# An overlay port, which builds the checkout that it lies in. It has not been run.
get_filename_component(SOURCE_PATH "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)
if(VCPKG_TARGET_IS_WINDOWS)
  vcpkg_check_linkage(ONLY_STATIC_LIBRARY)
endif()
vcpkg_check_features(OUT_FEATURE_OPTIONS features FEATURES cutting RIGID_BUILD_CUTTING particles RIGID_BUILD_PARTICLES)
vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}" OPTIONS ${features} -DRIGID_BUILD_IO=OFF -DRIGID_BUILD_SAMPLES=OFF
  -DRIGID_BUILD_TESTS=OFF -DRIGID_BUILD_BENCHMARKS=OFF -DRIGID_BUILD_TESTBED=OFF -DRIGID_BUILD_DETERMINISM=OFF)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/rigid)
vcpkg_fixup_pkgconfig()
file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
