DELETE FROM `landblock_instance` WHERE `landblock` = 0xAAB4;

INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`, `last_Modified`)
VALUES (0x7AAB4001, 90001, 0xAAB40001, 4, 16, 60.005, 1, 0, 0, 0, False, '2024-10-01 00:00:00'); /* Beacon Keeper */
/* @teleloc 0xAAB40001 [4.000000 16.000000 60.005000] 1.000000 0.000000 0.000000 0.000000 */

INSERT INTO `landblock_instance` (`guid`, `weenie_Class_Id`, `obj_Cell_Id`, `origin_X`, `origin_Y`, `origin_Z`, `angles_W`, `angles_X`, `angles_Y`, `angles_Z`, `is_Link_Child`, `last_Modified`)
VALUES (0x7AAB4002, 90002, 0xAAB40001, 14, 4, 60.005, 1, 0, 0, 0, False, '2024-10-01 00:00:00'); /* Portal to the Vaults */
/* @teleloc 0xAAB40001 [14.000000 4.000000 60.005000] 1.000000 0.000000 0.000000 0.000000 */
